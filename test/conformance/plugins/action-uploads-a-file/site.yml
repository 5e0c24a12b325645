# An action may run commands, upload a file for the copy module, call the module of its own name, fail and skip.
- hosts: h1
  gather_facts: false
  vars: {label: "on {{ inventory_hostname }}"}
  tasks:
    - stamp: {dest: "{{ playbook_dir }}/out"}
    - stamp: {dest: "{{ playbook_dir }}/out/new/"}
      when: not ansible_check_mode
    - {stamp: {refuse: true}, ignore_errors: true}
    - stamp: {skip: true}
    - {wrapped: {}, register: both, when: not ansible_check_mode}
    - debug: {msg: "{{ stamped }} {{ both.word | default('') }} {{ both.from_module | default('') }}"}
