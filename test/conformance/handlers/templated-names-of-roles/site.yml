# Handler names from role defaults, role vars, play vars, vars_files and -e.
- hosts: h1
  gather_facts: false
  vars_files: [v.yml]
  tasks:
    - include_role: {name: r}
      vars: {p: param}
    - set_fact: {d: changed}
