# A name that a scope sets before it reads it hides the variable from inner scopes, even ahead of the set.
- hosts: h1
  gather_facts: false
  vars:
    port: 80
  tasks:
    - name: a loop ahead of the set
      debug:
        msg: "{% for i in [1] %}{{ port | default('hidden') }}{% endfor %}{% set port = 1 %}"
    - name: a block that reads its own name
      debug:
        msg: "{% set port %}:{{ port | default('hidden') }}{% endset %}{{ port }}"
    - name: a set in a branch
      debug:
        msg: "{% for i in [1] %}{{ port }}{% endfor %}{% if true %}{% set port = 1 %}{% endif %}"
    - name: a set that reads it first
      debug:
        msg: "{% for i in [1] %}{{ port }}{% endfor %}{% set port = port + 1 %} {{ port }}"
    - name: each turn starts afresh
      debug:
        msg: "{% for i in [1, 2] %}{{ port }}{% set port = i %}{{ port }} {% endfor %}{{ port }}"
    - name: the test of a loop sees the body's changes
      debug:
        msg: "{% set ns = namespace(done=false) %}{% for i in [1, 2, 3] if not ns.done %}{{ i }},{% set ns.done = i == 2 %}{% endfor %}"
