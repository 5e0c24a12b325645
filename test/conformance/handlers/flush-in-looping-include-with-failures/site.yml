# A flush in an include that loops, where one host's handler fails.
- hosts: all
  gather_facts: false
  force_handlers: true
  tasks:
    - include_tasks: step.yml
      loop: [1, 2]
      when: inventory_hostname != 'h3' or item == 2
    - debug: {msg: end}
  post_tasks:
    - {debug: {msg: post}, changed_when: true, notify: second}
  handlers:
    - {name: first, fail: , when: inventory_hostname == 'h1'}
    - {name: second, debug: {msg: "{{ item | default('no item') }}"}}
