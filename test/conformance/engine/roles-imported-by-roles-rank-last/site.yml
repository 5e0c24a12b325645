# Roles that a listed role imports rank above all listed roles, for variables and for handlers.
- hosts: h1
  gather_facts: false
  pre_tasks:
    - import_role: {name: early}
  roles: [a, z]
  tasks:
    - import_role: {name: late}
    - {debug: {msg: "{{ [mz, me, ml, ze, role_names] }}"}, changed_when: true, notify: [topic, twin]}
  handlers:
    - {name: play, listen: topic, debug: {msg: play}}
