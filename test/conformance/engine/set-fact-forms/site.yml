# set_fact with templated keys, cacheable, key=value and loops.
- hosts: h1
  gather_facts: false
  tasks:
    - set_fact: {"{{ item }}_x": "{{ item | upper }}"}
      loop: [a, b]
    - set_fact: one=1 flag=yes list=[1,2] text="a b"
    - set_fact: {kept: 1, cacheable: true}
    - set_fact: {sum: "{{ sum | default(0) + item }}"}
      loop: [1, 2, 3]
    - debug: {msg: "{{ [a_x, b_x, one, flag, list, text, ansible_facts.kept, sum] }}"}
    - meta: clear_facts
    - debug: {msg: "{{ [kept | default('gone'), ansible_facts.kept | default('gone'), one] }}"}
    - {set_fact: {"not valid": 1}, ignore_errors: true}
    - {set_fact: {}, ignore_errors: true}
    - set_fact: {ansible_facts: {own: 1}}
    - debug: {msg: "{{ ansible_facts }}"}
