# A list or dict that a template wrote out is copied when it passes through a call or filter; a variable is not.
- hosts: h1
  gather_facts: false
  vars:
    ports: [80]
  tasks:
    - name: an appended dict
      debug:
        msg: "{% set rows = [] %}{% set row = {} %}{% set _ = rows.append(row) %}{% set _ = row.update(a=1) %}{{ rows }}"
    - name: one that came from a call
      debug:
        msg: "{% set rows = [] %}{% set row = dict() %}{% set _ = rows.append(row) %}{% set _ = row.update(a=1) %}{{ rows }}"
    - name: parts follow when they are read
      debug:
        msg: "{% set rows = [] %}{% set l = [] %}{% set _ = rows.append({'k': l}) %}{% set _ = l.append(1) %}{{ rows }}"
    - name: the argument of a macro
      debug:
        msg: "{% macro add(l) %}{% set _ = l.append(1) %}{% endmacro %}{% set l = [] %}{{ add(l) }}{{ add(ports) }}{{ [l, ports] }}"
    - name: values from items
      debug:
        msg: "{% set d = {'a': []} %}{% for k, v in d.items() %}{% set _ = v.append(1) %}{% endfor %}{{ d }}"
    - name: values by name
      debug:
        msg: "{% set d = {'a': []} %}{% set _ = d.a.append(1) %}{% set _ = d.setdefault('b', []).append(2) %}{{ d }}"
    - name: through a filter
      debug:
        msg: "{% set l = [] + [] %}{% set _ = (l | default(0)).append(1) %}{% set _ = (ports | default(0)).append(1) %}{{ [l, ports] }}"
    - name: a variable that is printed and then changed
      debug:
        msg: "{{ ports }} {% set _ = ports.append(1) %}{{ ports }}"
    - name: a literal that is printed and then changed
      debug:
        msg: "{% set l = [] %}{{ l }} {% set _ = l.append(1) %}{{ l }}"
    - name: a list that grows while it is walked
      debug:
        msg: "{% set l = [1] %}{% for n in l if n < 4 %}{% set _ = l.append(n + 1) %}{% endfor %}{{ l }}"
