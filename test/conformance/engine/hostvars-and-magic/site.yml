# What hostvars, groups and the magic variables hold.
- hosts: h1
  gather_facts: false
  vars: {in_play: 1}
  tasks:
    - debug: {msg: "{{ hostvars.h2 | list | sort }}"}
    - debug: {msg: "{{ [hostvars | list, hostvars | length, hostvars.h2.lazy, hostvars.nobody is defined, ansible_version.major, ansible_forks, ansible_verbosity, ansible_diff_mode, ansible_inventory_sources | map('basename'), inventory_hostname_short, ansible_config_file] }}"}
    - debug: {msg: "{{ [groups | type_debug, hostvars.h2 is mapping, (hostvars.h2 | to_json | from_json).lazy] }}"}
    - debug: {msg: "{{ query('varnames', '^in_') }} {{ query('inventory_hostnames', 'all:!h1') }}"}
