# localhost and 127.0.0.1 are one host, listed or implicit, also under a limit.
- hosts: localhost
  gather_facts: false
  tasks:
    - set_fact: {seen: "{{ mark | default('implicit') }}"}
- hosts: 127.0.0.1,h1
  gather_facts: false
  tasks:
    - debug: {msg: "{{ [inventory_hostname, hostvars['127.0.0.1'].seen | default('none'), hostvars.localhost.seen | default('none')] }}"}
