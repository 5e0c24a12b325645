# debug shows what is defined of a value and follows a name from a loop; assert takes conditions from variables.
- hosts: h1
  gather_facts: false
  vars:
    ports: [80, 443]
    site: {name: a, root: "{{ nope }}"}
    rules: ["ports | length == 2", "ports[0] == 80"]
    broken_rule: "ports[0] == 81"
  tasks:
    - debug:
    - debug: {var: site}
    - debug: {var: "{{ item }}"}
      loop: [ports, "ports | length"]
    - debug: {msg: null}
    - debug: {msg: hidden, verbosity: 1}
    - debug: {var: ports, msg: both}
      ignore_errors: true
    - debug: {var: "1 / 0"}
      ignore_errors: true
    - assert: {that: "{{ rules }}"}
    - assert: {that: ["{{ broken_rule }}"], msg: [one, two]}
      register: refused
      ignore_errors: true
    - debug: {msg: "{{ [refused.msg, refused.evaluated_to] }}"}
    - command: echo ports | first
      register: printed
    - name: what a host printed is not evaluated
      debug: {var: "{{ printed.stdout }}"}
      ignore_errors: true
