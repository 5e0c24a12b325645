# A role runs again only if its parameters, vars, tags or condition differ.
- hosts: h1
  gather_facts: false
  roles:
    - a
    - a
    - {role: a, p: 1}
    - {role: a, p: 1}
    - {role: a, vars: {p: 2}}
    - {role: a, vars: {p: 2}}
    - {role: a, tags: t}
    - {role: a, when: true}
    - {name: a, p: 3}
    - {role: b, when: false}
    - c
  tasks:
    - import_role: {name: c}
    - include_role: {name: c}
    - debug: {msg: "{{ p | default('none') }}"}
