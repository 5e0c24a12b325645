# Values keep their types on the way to a filter and back, and a project's filter replaces a builtin one.
- hosts: h1
  gather_facts: false
  vars: {day: 2024-02-28, port: 80, web: {port: "{{ port }}", name: "é 😀"}}
  tasks:
    - debug: {msg: "{{ [true, 1, 1.0, 'a', [1], web, day, none] | map('kind') | list }}"}
    - debug: {msg: "{{ (2 ** 80) | same | string }} {{ 1.0 | same }} {{ 'inf' | float | same }} {{ web.name | same }}"}
    - debug: {msg: "{{ 4 | squares | list }}"}
    - debug: {msg: "{{ (['a', 'b'] | by_number)[1] }} {{ (1 | pair(2)).right }} {{ (day | next_day).day }}"}
    - debug: {msg: "{{ ('10.0.0.1' | address).is_private }} {{ ('::1' | address).version }}"}
    - debug: {msg: "{{ hostvars | pick('h2') | pick('inventory_hostname') }}"}
    - debug: {msg: "{{ 'a' | upper }} {{ 'a' | lower }}"}
    - debug: {msg: "{{ 'same' is filter }} {{ 'other' is filter }} {{ absent | same | default('unset') }}"}
