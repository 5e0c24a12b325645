# Vars plugins that need no enabling run first, and the enabled ones in their order. They serve added hosts too.
- hosts: h1
  gather_facts: false
  tasks:
    - debug: {msg: "{{ own_name }} {{ below_files }} {{ above_files }} {{ only_early }}"}
    - add_host: {name: added}
    - debug: {msg: "{{ hostvars.added.own_name }} {{ hostvars.h3.own_name }}"}
