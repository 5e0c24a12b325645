# Play keywords that are templates, and hosts from a list, a variable and an earlier play.
- hosts: "{{ target | default(['h1', 'h3']) }}"
  name: "first {{ size }}"
  gather_facts: "{{ false }}"
  serial: "{{ size }}"
  max_fail_percentage: "{{ 50 }}"
  order: "{{ 'reverse_sorted' }}"
  strategy: "{{ 'linear' }}"
  vars: {size: 1}
  tasks:
    - debug: {msg: "{{ ansible_play_name }} {{ ansible_play_hosts_all }} {{ play_hosts }} {{ ansible_limit | default('') }}"}
    - set_fact: {next: h2}
- hosts: "{{ hostvars.h1.next | default('none') }}"
  gather_facts: false
  tasks: [debug: {msg: second}]
- hosts: [web, "!h1"]
  gather_facts: false
  tasks:
- hosts: localhost
  gather_facts: false
  tasks: [debug: {msg: "{{ [group_names, 'localhost' in groups.all, 'localhost' in hostvars, inventory_file is defined] }}"}]
