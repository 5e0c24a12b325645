# Arguments of an unusual type or size that filters and lookups accept.
- hosts: h1
  gather_facts: false
  vars:
    users: [{ name: a }]
  tasks:
    - debug:
        msg:
          - "{{ [['a','b']] | items2dict(key_name=0, value_name=1) }}"
          - "{{ 'a' | comment(prefix=none, beginning=none, end=none) }}"
          - "{{ 8 | root('3') }}"
          - "{{ 'a' | regex_replace('a', 'b', count=-1) }}"
          - "{{ {'a': {'b': 1}} | to_nice_yaml(indent=none) }}"
          - "{{ {'a': {'b': 1}} | to_nice_yaml(2, 5) }}"
          - "{{ {'a': 'b c'} | to_yaml(width=1e6) }}"
          - "{{ 'a' | vault('s', salt=5) }}"
          - "{{ ['Y=Q==', '=YWJj'] | map('b64decode') }}"
          - "{{ '11' | int(base='2') }}"
          - "{{ 2.5 | round(none) }}"
          - "{{ '/' | realpath(strict=true) }}"
          - "{{ q('env', 'CONN3X_NOT_SET', default=none) }}"
          - "{{ q('subelements', users, 'name.x', {'skip_missing': true}) }}"
          - "{{ q('sequence', 'end=' ~ 4 / 2) }}"
          - "{{ q('lines', 'printf \"a\\\\fb\\\\r\\\\nc\"') }}"
          - "{{ q('pipe', '') }}"
          - "{{ q('password', '/dev/null', seed='a', chars='digits, ab', length=18.0) }}"
          - "{{ q('inventory_hostnames', 'web[5]') }}"
          - "{{ q('inventory_hostnames') }}"
