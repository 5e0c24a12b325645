# Roles, handlers and playbooks of a collection, by full and short names.
- hosts: h1
  gather_facts: false
  collections: [ns.c]
  roles: [one]
  tasks:
    - include_role: {name: ns.c.two}
    - {debug: {msg: x}, changed_when: true, notify: ["ns.c.one : h", "two : topic"]}
- import_playbook: ns.c.play
