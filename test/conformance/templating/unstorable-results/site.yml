# A range, a method and an inline if without else can be printed or passed on, but are no result.
- hosts: h1
  gather_facts: false
  vars:
    span: "{{ range(3) }}"
  tasks:
    - name: a lone range fails
      debug:
        msg: "{{ range(3) }}"
      ignore_errors: true
    - name: a range in text
      debug:
        msg: "r={{ range(1, 7, 2) }} {{ range(9)[2:5] | list }} {{ span | list }}"
    - name: a method fails
      debug:
        msg: "{{ {'items': 1}.items }}"
      ignore_errors: true
    - name: an if without else fails
      debug:
        msg: "{{ 'a' if false }}"
      ignore_errors: true
    - name: it is undefined, yet prints as nothing
      debug:
        msg: "{{ ('a' if false) is defined }}[{{ ('a' if false) | default('b') }}]"
    - name: a macro keeps the type of one value
      debug:
        msg: "{% macro m() %}{{ [1] }}{% endmacro %}{% macro e() %}{% endmacro %}{{ [m(), e()] }}"
    - name: groups of groupby print as tuples
      debug:
        msg: "g={{ [{'a': 1}] | groupby('a') }}"
    - name: omit as JSON fails
      debug:
        msg: "{{ {'a': omit} | to_json }}"
      ignore_errors: true
    - name: nested walks a text
      debug:
        msg: "{{ query('nested', 'ab', [1]) }}"
