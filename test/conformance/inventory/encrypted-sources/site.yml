# An encrypted inventory, group_vars file and value, all written by conn3x-vault, under two vault ids.
- hosts: all
  gather_facts: false
  tasks:
    - debug: {msg: "{{ [token, url, inline] }}"}
