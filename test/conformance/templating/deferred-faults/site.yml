# A variable, filter, call or lookup that fails does so only when its value is used; an operator fails at once.
- hosts: h1
  gather_facts: false
  vars:
    broken: "{{ 1 / 0 }}"
    holey: {a: 1, b: "{{ missing }}"}
    users: [{name: ann}]
  tasks:
    - name: unused fallbacks
      debug:
        msg: "{{ [1 | d(broken), 2 | d('a'.index('b')), 3 | d(lookup('file', 'absent')), 4 | d('a' | regex_replace('('))] }}"
    - name: default over a fault fails
      debug:
        msg: "{{ broken | default(1) }}"
      ignore_errors: true
    - name: an operator fails
      debug:
        msg: "{{ (missing + 1) | default(1) }}"
      ignore_errors: true
    - name: a macro that meets an undefined name
      debug:
        msg: "{% macro m() %}a{{ missing + 1 }}{% endmacro %}{{ m() | default('none') }}"
    - name: a method with an undefined argument
      debug:
        msg: "{{ 'a'.split(missing) | default('none') }}"
    - name: what takes values out of a dict
      debug:
        msg: "{{ [holey.items() is defined, holey.values() is defined, dict(holey) is defined, holey.keys() is defined] }}"
    - name: filters that take values out
      debug:
        msg: "{{ [holey | dict2items is defined, holey | dictsort is defined, holey | combine({'b': 2}) is defined, holey | length is defined] }}"
    - name: filters that take items out
      debug:
        msg: "{{ [[missing] | list is defined, [missing] | zip([1]) is defined, [missing] | batch(1) is defined] }}"
    - name: a missing attribute of an item
      debug:
        msg: "{{ users | map(attribute='uid') | list | default([]) }}"
    - name: an undefined argument of map or select
      debug:
        msg: "{{ [[] | select('eq', missing) is defined, users | map(attribute='name', default=missing) is defined] }}"
