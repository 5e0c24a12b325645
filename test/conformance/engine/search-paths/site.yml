# Where files, templates, vars and first_found look from roles and included files.
- hosts: h1
  gather_facts: false
  roles: [r]
  tasks:
    - include_tasks: sub/tasks.yml
