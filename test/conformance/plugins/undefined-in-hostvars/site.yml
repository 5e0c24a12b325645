# A plugin that reads an undefined or failed part of a variable in hostvars does not go on as if it had a value.
- hosts: h1
  gather_facts: false
  ignore_errors: true
  tasks:
    - {name: undefined part, debug: {msg: "{{ hostvars.h2 | is_text('holey', 'bad') }}"}}
    - {name: undefined part with a default, debug: {msg: "{{ hostvars.h2 | is_text('holey', 'bad') | default('unset') }}"}}
    - {name: failed part with a default, debug: {msg: "{{ hostvars.h2 | is_text('cracked', 'bad') | default('unset') }}"}}
    - {name: action on an undefined variable, is_text: {name: bad}}
    - {name: action on an undefined part, is_text: {name: holey}}
