# A playbook's directory with tasks/main.yml is searched as a role is. include_role does not look beside its own role.
- hosts: h1
  gather_facts: false
  tasks:
    - include_tasks: steps/first.yml
    - include_role: {name: group/outer}
