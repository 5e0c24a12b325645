# A dynamic include of a role or a file of it that does not exist.
- hosts: h1
  gather_facts: false
  tasks:
    - block:
        - include_role: {name: nothing}
      rescue:
        - debug: {msg: rescued}
    - block:
        - include_role: {name: a, tasks_from: "{{ part }}", vars_from: "{{ part2 | default('main') }}"}
      rescue:
        - debug: {msg: rescued}
    - debug: {msg: end}
