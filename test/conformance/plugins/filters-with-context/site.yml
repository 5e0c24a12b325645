# A filter may ask for the template's variables, or for Jinja's environment.
- hosts: h1
  gather_facts: false
  vars: {base: 8000, port: "{{ base + 80 }}", unused: "{{ nowhere }}"}
  tasks:
    - debug: {msg: "{{ 'h3' | address_of }} {{ 3 | passes('odd') }}"}
