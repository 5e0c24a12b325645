# The handlers of a role that is listed, depended on and included with other parameters.
- hosts: h1
  gather_facts: false
  roles:
    - {role: a, p: 1}
    - b
    - {role: a, p: 2, when: false}
  tasks:
    - meta: flush_handlers
    - {include_role: {name: a}, vars: {p: "{{ item }}"}, loop: [3, 4]}
    - meta: flush_handlers
    - {import_role: {name: a}, vars: {p: 5}, tags: t, become: false}
