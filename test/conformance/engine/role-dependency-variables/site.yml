# Which variables a role and its dependencies see of each other, and which the play sees.
- hosts: h1
  gather_facts: false
  vars: {show: "{{ ['d', 'v', 'p', 'pv', 'only_child', 'only_other'] | map('extract', vars) | map('default', '-') }}"}
  pre_tasks: [import_tasks: show.yml]
  roles:
    - {role: parent, p: param, vars: {pv: keyword}}
    - other
  tasks:
    - import_tasks: show.yml
    - {include_role: {name: parent}, vars: {p: included}}
    - {import_role: {name: child}, vars: {pv: imported}}
    - import_tasks: show.yml
