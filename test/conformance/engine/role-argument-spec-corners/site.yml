# Argument specs with defaults, nested options, choices and other entry points.
- hosts: h1
  gather_facts: false
  tasks:
    - block:
        - {include_role: {name: r}, vars: {n: "5", d: {a: x}}}
        - {import_role: {name: r, tasks_from: other}}
        - {include_role: {name: r, rolespec_validate: false}}
        - {include_role: {name: r}, vars: {n: five, c: z, d: {b: 1}, l: [1, x]}}
      rescue:
        - debug: {msg: "{{ ansible_failed_result.argument_errors | length }} {{ ansible_failed_result.validate_args_context | combine({'path': ''}) }} {{ ansible_failed_result.argument_spec_data | list }}"}
