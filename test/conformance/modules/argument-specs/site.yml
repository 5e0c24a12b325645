# validate_argument_spec: text that converts passes, None passes unless a value is needed, and faults are listed.
- hosts: h1
  gather_facts: false
  vars:
    port: "80"
    note: null
  tasks:
    - validate_argument_spec:
        argument_spec:
          port: {type: int, choices: [80]}
          note: {type: list}
          answer: {choices: ["yes", "no"]}
          title: {required: true, aliases: [heading]}
        provided_arguments: {answer: yes, heading: a}
    - validate_argument_spec:
        argument_spec:
          missing: {required: true}
          port: {type: list, choices: ["1", "2"]}
          sites:
            type: list
            elements: dict
            options: {root: {required: true}, alias: {}, redirect: {}}
            mutually_exclusive: [[alias, redirect]]
        provided_arguments:
          sites: [{root: a, alias: b, redirect: c}, {rot: a}]
      register: checked
      ignore_errors: true
    - debug: {var: checked.argument_errors}
