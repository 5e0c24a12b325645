# run_once with conditions, loops, delegation, blocks and serial.
- hosts: all
  gather_facts: false
  serial: 2
  tasks:
    - {set_fact: {who: "{{ inventory_hostname }}"}, run_once: true}
    - {debug: {msg: skipped}, run_once: true, when: inventory_hostname == 'h2', register: r}
    - {set_fact: {far: "{{ who }}"}, run_once: true, delegate_to: localhost, delegate_facts: true}
    - block:
        - include_tasks: inner.yml
      run_once: true
    - {import_tasks: inner.yml, run_once: "{{ true }}"}
    - {include_vars: v.yml, run_once: true}
    - debug: {msg: "{{ [who, r is skipped, far | default('none'), hostvars.localhost.far, v] }}"}
