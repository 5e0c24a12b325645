# An undefined value fails only when it is used, and Python's repr prints it.
- hosts: h1
  gather_facts: false
  ignore_errors: true
  vars:
    empty: []
    users: [{name: ann}, {name: bob, shell: /bin/sh}]
    holey: {ok: 1, bad: "{{ missing }}"}
  tasks:
    - name: tests of type
      debug: {msg: "{{ [missing is string, missing is none, missing.a is mapping, holey is sequence, missing is not true] }}"}
    - name: filters of those names
      debug: {msg: "{{ missing | string }}"}
    - name: tests of attributes
      debug: {msg: "{{ users | selectattr('shell', 'string') | map(attribute='name') }}"}
    - name: in
      debug: {msg: "{{ [missing is in(empty), missing is sameas(1)] }}"}
    - name: in something
      debug: {msg: "{{ missing is in([1]) }}"}
    - name: argument for no item
      debug: {msg: "{{ empty | reject('gt', empty | max) }}"}
    - name: argument for an item
      debug: {msg: "{{ [1] | reject('gt', empty | max) }}"}
    - name: unused default
      debug: {msg: "{{ ['1' | int(missing), [1] | map('default', missing)] }}"}
    - name: undefined item
      debug: {msg: "{{ users | map(attribute='shell') | map('int') }}"}
    - name: undefined attribute
      debug: {msg: "{{ users | map(attribute=missing) | length }}"}
    - name: items
      debug: {msg: "{{ missing | items }}"}
    - name: replaced in dict
      debug: {msg: "{{ dict({'a': 1, 'b': missing}, b=2) }}"}
    - name: kept in dict
      debug: {msg: "{{ dict({'a': 1, 'b': missing}) }}"}
    - name: passed over in a loop
      debug: {msg: "{% for k, v in {'a': missing}.items() %}{{ k }}{% endfor %}"}
    - name: repr
      debug: {msg: "{{ '%s=%r' % (true, missing.key) }}"}
    - name: str
      debug: {msg: "{{ '%s' % missing }}"}
    - name: in a view
      debug: {msg: "{{ {'b': 7 | extract({})}.items() }}"}
    - name: in a list in text
      debug: {msg: "{{ 'a' ~ [users[0].nope] }}"}
    - name: pprint
      debug: {msg: "{{ holey.bad | pprint }}"}
    - name: folded
      debug: {msg: "{{ [] | unique | min or 1 }}"}
    - name: not folded
      debug: {msg: "{{ empty | min or 1 }}"}
    - name: failed before folding
      debug: {msg: "{{ ([] | min) + 1 or 1 }}"}
