# keys(), values() and items() are views, which become lists only when printed alone or returned by a filter.
- hosts: h1
  gather_facts: false
  ignore_errors: true
  vars:
    limits: {soft: 1, hard: 2}
  tasks:
    - name: alone
      debug: {msg: "{{ limits.keys() }}"}
    - name: beside text
      debug: {msg: "x{{ limits.values() }}"}
    - name: in text
      debug: {msg: "{{ '%s-%8.3s' % (limits.keys(), {}.values()) }}"}
    - name: in a dict
      debug: {msg: "{{ dict(a=limits.keys(), b=[limits.items()]) }}"}
    - name: through default
      debug: {msg: "{{ 'x' ~ (missing | default(limits.keys())) }}"}
    - name: through filters
      debug: {msg: "{{ [limits.keys() | sort, limits.values() | sum, limits.items() | map('join', '=') | list, dict(limits.items())] }}"}
    - name: as JSON
      debug: {msg: "{{ limits.values() | tojson ~ '' }}"}
    - name: deep in YAML
      debug: {msg: "{{ {'a': limits.keys()} | to_yaml }}"}
    - name: compared
      debug: {msg: "{{ [limits.keys() == ['soft', 'hard'], limits.keys() == {'hard': 0, 'soft': 0}.keys(), limits.values() == limits.values()] }}"}
    - name: added
      debug: {msg: "{{ limits.keys() + ['core'] }}"}
    - name: indexed
      debug: {msg: "{{ limits.keys()[0] }}"}
    - name: subtracted
      debug: {msg: "{{ (limits.keys() - ['soft']) | list }}"}
    - name: tested
      debug: {msg: "{{ [limits.keys() is sequence, limits.keys() is iterable, 'soft' in limits.keys()] }}"}
    - {name: as a condition, debug: {msg: has keys}, when: limits.keys()}
    - {name: as an empty condition, debug: {msg: has keys}, when: "{}.keys()"}
    - {name: in the code of a condition, debug: {msg: found}, when: "'soft' in {{ limits.keys() }}"}
    - {name: as a loop, debug: {msg: "{{ item }}"}, loop: "{{ limits.keys() }}"}
