# The vars of an include win over set_fact; those of an import do not.
- hosts: h1
  gather_facts: false
  tasks:
    - set_fact: {x: fact}
    - {include_tasks: show.yml, vars: {x: included}}
    - {import_tasks: show.yml, vars: {x: imported}}
    - {include_role: {name: show}, vars: {x: included role}}
    - {import_role: {name: show}, vars: {x: imported role}}
    - debug: {msg: "{{ [role_names, ansible_role_names, ansible_play_role_names, ansible_dependent_role_names] }}"}
