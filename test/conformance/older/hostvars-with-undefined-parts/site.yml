# In hostvars, a text that needs an undefined variable stays as it is written.
- hosts: h1
  gather_facts: false
  ignore_errors: true
  tasks:
    - {name: text, debug: {msg: "{{ hostvars.h2.broken is defined }} {{ hostvars.h2.broken | length }}"}}
    - {name: part, debug: {msg: "{{ hostvars.h2.conf.ok }} {{ hostvars.h2.conf.bad | length }}"}}
    - {name: all, debug: {msg: "{{ 'broken' in hostvars.h2 | dict2items | map(attribute='key') }}"}}
