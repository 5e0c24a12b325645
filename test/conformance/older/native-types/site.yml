# With jinja2_native, one value keeps its type, and text is read back as whatever it spells.
- hosts: h1
  gather_facts: false
  vars:
    sum: "{{ 1 + 1 }}"
    digits: "{{ '12' }}"
    kept: "{{ '12' | string }}"
    joined: "{{ 1 }}.{{ 5 }}"
    quoted: "'{{ 1 }}'"
    empty: "{% if false %}a{% endif %}"
    nothing: "a{{ none }}"
    listed: "[{{ 1 }}, true]"
  tasks:
    - set_fact: purge=false
    - debug: {msg: "{{ [sum, digits, kept, joined, quoted, empty, nothing, listed, purge] }}"}
