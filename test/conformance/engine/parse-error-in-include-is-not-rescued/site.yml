# An included file that does not load ends the run. No rescue and no other host goes on.
- hosts: web
  gather_facts: false
  tasks:
    - block:
        - include_tasks: "{{ fault }}.yml"
          when: inventory_hostname == 'h1'
      rescue:
        - debug: {msg: rescued}
    - debug: {msg: after}
