# A callback reads a play's variables, and sets those of its hosts before the first task.
- hosts: web
  gather_facts: false
  vars: {stage: test}
  tasks:
    - debug: {msg: "{{ mark }}"}
