# Roles by path, empty sections, vars as text, and keywords on roles.
- hosts: h1
  gather_facts: no
  user: nobody-in-particular
  connection: local
  vars:
  roles:
    - role: ./other/r
      ignore_errors: true
      check_mode: true
      delegate_to: h2
      environment: {A: 1}
      no_log: false
    - {role: "{{ 'other/r' }}", x: 1, when: false}
    - {role: empty}
  handlers:
  pre_tasks: []
  tasks:
    - block: []
    - debug: {msg: "{{ role_names }}"}
