# end_role, end_host and end_play from inside includes, loops and always.
- hosts: all
  gather_facts: false
  tasks:
    - include_role: {name: r}
      loop: [1, 2]
    - block:
        - {meta: end_host, when: inventory_hostname == 'h3'}
        - {include_tasks: end.yml}
      always:
        - debug: {msg: always}
- hosts: all
  gather_facts: false
  tasks: [debug: {msg: "{{ ansible_play_hosts }}"}]
