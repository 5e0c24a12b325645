# A role's handler includes and imports files of its role, and uses its templates.
- hosts: h1
  gather_facts: false
  roles: [r]
  tasks:
    - {debug: {msg: x}, changed_when: true, notify: ["r : from handlers", from tasks, imported, "r : topic"]}
