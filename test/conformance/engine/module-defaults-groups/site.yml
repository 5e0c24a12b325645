# module_defaults by short and full name, by group, and through includes and action plugins.
- hosts: h1
  gather_facts: false
  module_defaults:
    ansible.builtin.debug: {msg: play}
    file: {mode: "0640"}
    copy: {mode: "0600"}
    ansible.legacy.ping: {data: legacy}
    command: {chdir: out}
  tasks:
    - debug:
    - ansible.legacy.debug:
    - block:
        - debug:
      module_defaults: {debug: {}}
    - {include_tasks: inner.yml}
    - {debug: , module_defaults: [{debug: {msg: "{{ item }}"}}], loop: [1]}
    - {ansible.builtin.ping: , register: a}
    - {ping: , register: b}
    - debug: {msg: "{{ [a.ping, b.ping] }}"}
    - copy: {content: x, dest: out/a}
    - template: {src: inner.yml, dest: out/b}
    - command: touch c
