# --start-at-task with patterns, imports and roles, and --limit with patterns.
- hosts: all
  gather_facts: false
  tasks:
    - {name: first, debug: {msg: 1}, tags: always}
- hosts: all
  gather_facts: false
  roles: [r]
  tasks:
    - import_tasks: more.yml
