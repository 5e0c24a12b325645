# include_role with loops, apply, rolespec_validate, vars_from and a path.
- hosts: web
  gather_facts: false
  tasks:
    - include_role: {name: "{{ item }}"}
      loop: [a, b, a]
    - include_role: {name: a, allow_duplicates: false}
    - include_role: {name: "{{ playbook_dir }}/roles/a", vars_from: other, defaults_from: other.yml}
    - include_role: {name: "{{ 'a' if inventory_hostname == 'h1' else 'b' }}"}
    - include_role: name=a tasks_from=sub/deep
    - {include_role: {name: a, apply: {delegate_to: h3}}}
    - {include_role: {name: a}, run_once: true}
    - block:
        - include_role: {name: a, tasks_from: missing}
      rescue:
        - debug: {msg: rescued}
