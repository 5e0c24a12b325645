# A failure ends the run though another host of its batch was ended before.
- hosts: all
  gather_facts: false
  any_errors_fatal: true
  serial: 2
  tasks:
    - {meta: end_host, when: inventory_hostname == 'h1'}
    - fail:
