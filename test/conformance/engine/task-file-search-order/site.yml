# Where two folders hold a task file of one name, which of them an include or an import takes.
- hosts: h1
  gather_facts: false
  roles: [r]
  tasks:
    - include_tasks: outer/main.yml
    - import_tasks: outer/main.yml
