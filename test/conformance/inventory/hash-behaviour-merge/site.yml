# With hash_behaviour=merge, dicts merge through every level, and lists are replaced.
- hosts: all
  gather_facts: false
  vars:
    app: {play: true}
  tasks:
    - debug: {var: app}
    - debug: {msg: "{{ hostvars.h1.app }}"}
      run_once: true
