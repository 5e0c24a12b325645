# Under hash_behaviour=merge layers merge, but a task's vars replace its block's, and an include's those of the one around it.
- hosts: h1
  gather_facts: false
  vars: {seen: {play: 1}}
  tasks:
    - vars: {seen: {block: 1}}
      block:
        - {debug: var=seen, vars: {seen: {task: 1}}}
    - {include_tasks: outer.yml, vars: {seen: {outer_include: 1}}}
    - include_vars: first.yml
    - include_vars: second.yml
    - set_fact: {seen: {fact: 1}}
    - debug: var=seen
    - {debug: {msg: "{{ seen }}"}, loop: [{item: 1}], loop_control: {loop_var: seen, label: item}}
