# What a delegated task sees of both hosts, also in a loop.
- hosts: h1
  gather_facts: false
  tasks:
    - debug: {msg: "{{ [inventory_hostname, ansible_host, ansible_connection, own] }}"}
      delegate_to: "{{ item }}"
      loop: [h2, h3, localhost, 127.0.0.1]
    - {set_fact: {given: "{{ item }}"}, delegate_to: "{{ item }}", delegate_facts: true, loop: [h2, h3, localhost]}
    - debug: {msg: "{{ ['h1', 'h2', 'h3', 'localhost'] | map('extract', hostvars) | map(attribute='given', default='none') }}"}
    - {include_vars: more.yml, delegate_to: h2, delegate_facts: true}
    - {setup: {gather_subset: min, filter: ansible_system}, delegate_to: h3, delegate_facts: true}
    - debug: {msg: "{{ [more | default('none'), hostvars.h2.more | default('none'), hostvars.h3.ansible_system, ansible_system is defined] }}"}
    - {ping: , delegate_to: "", ignore_errors: true}
