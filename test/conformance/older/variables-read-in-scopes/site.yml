# A variable is read anew by each turn or call, unless a scope around it mentions it too.
- hosts: h1
  gather_facts: false
  ignore_errors: true
  vars:
    empty: []
    dice: "{{ 1000000000000 | random }}"
  tasks:
    - name: in each turn
      debug: {msg: "x{% for i in [1, 2] %}{% set _ = empty.append(i) %}{{ empty }}{% endfor %}"}
    - name: mentioned outside
      debug: {msg: "{% for i in [1, 2] %}{% set _ = empty.append(i) %}{% endfor %}{{ empty }}"}
    - name: in nested loops
      debug: {msg: "x{% for i in [1, 2] %}{% for j in [1, 2] %}{% set _ = empty.append(j) %}{% endfor %}{{ empty }}{% endfor %}"}
    - name: in each call
      debug: {msg: "{% macro m() %}{% set y = empty %}{% set _ = y.insert(0, 1) %}x{{ y }}{% endmacro %}{{ m() }}{{ m() }}"}
    - name: in a with
      debug: {msg: "{% with %}{% set _ = empty.append(1) %}{% endwith %}{% with %}{{ empty }}{% endwith %}"}
    - name: random in each turn
      debug: {msg: "{% set all %}{% for i in [1, 2, 3] %}{{ dice }} {{ dice }} {% endfor %}{% endset %}{{ all.split() | unique | length }}"}
    - name: random mentioned outside
      debug: {msg: "{% set all %}{% for i in [1, 2, 3] %}{{ dice }} {% endfor %}{{ dice }}{% endset %}{{ all.split() | unique | length }}"}
