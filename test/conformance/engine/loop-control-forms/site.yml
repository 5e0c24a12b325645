# extended, index_var, label and nested loops with their own variables.
- hosts: h1
  gather_facts: false
  vars: {name_: thing}
  tasks:
    - debug: {msg: "{{ ansible_loop }}"}
      loop: [a, b]
      loop_control: {extended: true, extended_allitems: false}
    - debug: {msg: "{{ thing }} {{ i }} {{ ansible_loop_var }} {{ ansible_index_var }}"}
      loop: [a]
      loop_control: {loop_var: "{{ name_ }}", index_var: i, label: {k: "{{ thing }}"}}
      register: r
    - debug: {msg: "{{ r }}"}
    - include_tasks: inner.yml
      with_dict: {a: 1}
      loop_control: {loop_var: outer, extended: true, index_var: n}
    - {debug: {msg: "{{ item }}"}, with_items: text}
    - {debug: {msg: "{{ item }}"}, with_items: [[1, [2]], null]}
    - {debug: {msg: "{{ item }}"}, with_items: , ignore_errors: true}
    - {debug: {msg: "{{ item }}"}, loop: "{{ {'a': 1}.items() }}"}
    - {debug: {msg: "{{ item }}"}, loop: "{{ range(2) }}"}
    - {debug: {msg: "{{ item }}"}, with_list: "{{ {'a': 1} }}"}
