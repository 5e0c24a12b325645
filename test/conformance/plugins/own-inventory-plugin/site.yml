# A project's inventory plugin keeps the order of its hosts, the types of its variables, and their precedence.
- hosts: alpha
  gather_facts: false
  tasks:
    - debug: {msg: "{{ groups.all }} {{ double }} {{ load }} {{ since.day }} {{ ports[80] }} {{ winner }} {{ zone }} {{ inventory_file | basename }}"}
