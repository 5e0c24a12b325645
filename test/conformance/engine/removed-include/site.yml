# "include" is gone: in an included file it fails that include, and in the playbook it ends the run.
- hosts: h1
  gather_facts: false
  tasks:
    - {include_tasks: old.yml}
