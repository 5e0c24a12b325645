# Corners of Python's numbers, strings and tuples.
- hosts: h1
  gather_facts: false
  vars:
    day: 2024-03-09
  tasks:
    - name: large integers divide exactly
      debug:
        msg: "{{ 123456789012345678900 / 10 }} {{ 10 ** 400 / 10 ** 399 }} {{ 90071992547409931 / 10 }} {{ 12345678901234567890 | round(1, 'floor') }}"
    - name: floats floor and wrap
      debug:
        msg: "{{ 1 // 0.1 }} {{ -7 // 2 }} {{ 7.5 % -2 }} {{ -0.5 // -2 }} {{ 2 ** -1 }}"
    - name: a group keeps its names when it is passed on
      debug:
        msg: "{% set seen = [] %}{% for g in [{'a': 1}] | groupby('a') %}{% set _ = seen.append(g) %}{{ g }}{% endfor %} {{ seen[0].grouper }}"
    - name: update keeps what came before a bad pair
      debug:
        msg: "{% set d = {} %}{% set _ = d.update([[1, 2], []]) %}{{ d }} ."
    - name: rsplit
      debug:
        msg: "{{ [' a b  c '.rsplit(none, 1), ' a '.rsplit(none, 0), 'aaa'.rsplit('aa'), 'a.b.c'.rsplit('.', 1)] }}"
    - name: characters beyond U+FFFF count once
      debug:
        msg: "{{ ['😀a😀'[1], '😀a'.find('a'), '😀' | length, 'x😀'.rstrip('😀'), '😀ab'[::-1], '😀'.center(3, '.')] }}"
    - name: translate and encode
      debug:
        msg: "{{ ['abc'.translate(''.maketrans('ab', 'xy', 'c')), 'é'.encode('ascii', 'ignore').decode(), 'é'.encode('utf-16') | b64encode] }}"
    - name: a date through tojson fails
      debug:
        msg: "{{ day | tojson }}"
      ignore_errors: true
