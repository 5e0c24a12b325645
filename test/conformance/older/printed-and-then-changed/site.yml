# A list is printed as it is at that moment, but for the first value of an inline template, and within a macro.
- hosts: h1
  gather_facts: false
  tasks:
    - {name: inline, debug: {msg: "{% set l = [] %}{{ l }}{% set _ = l.append(1) %}{{ l }}{% set _ = l.append(2) %}{{ l }}{% set _ = l.append(3) %}"}}
    - {name: alone, debug: {msg: "{% set l = [] %}{{ l }}{% set _ = l.append(1) %}"}}
    - {name: macro, debug: {msg: "{% macro m(l) %}x{{ l }}{{ l }}{% set _ = l.append(1) %}{% endmacro %}{{ m([]) }}"}}
    - {name: lookup, debug: {msg: "{{ lookup('template', 'list.j2') }}"}}
    - {name: lookup of text, debug: {msg: "{{ lookup('template', 'list.j2', convert_data=false) }}"}}
    - {name: file, template: {src: list.j2, dest: out/list, mode: '0644'}}
