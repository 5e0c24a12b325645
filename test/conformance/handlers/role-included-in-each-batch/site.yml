# Handlers that a role brings in one batch of serial, and in one host's include only.
- hosts: all
  gather_facts: false
  serial: [2, 1]
  tasks:
    - {include_role: {name: r}, when: inventory_hostname == 'h1'}
    - {debug: {msg: "{{ ansible_role_names }}"}, changed_when: true, notify: h}
  handlers:
    - {name: h, debug: {msg: play}}
