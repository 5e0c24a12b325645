# Handlers that loop, register, include by a variable, and hear included tasks.
- hosts: web
  gather_facts: false
  tasks:
    - include_tasks: {file: change.yml, apply: {notify: applied}}
    - {debug: {msg: x}, changed_when: true, notify: [looping, "by host", topic]}
    - meta: flush_handlers
    - debug: {msg: "{{ seen.results | length }}"}
  handlers:
    - {name: applied, debug: {msg: applied}}
    - {name: looping, debug: {msg: "{{ item }}"}, loop: [1, 2], register: seen, changed_when: item == 2, notify: last}
    - {name: by host, include_tasks: "{{ inventory_hostname }}.yml"}
    - {listen: topic, include_tasks: "{{ item }}.yml", loop: [h1, h2]}
    - {name: last, debug: {msg: last}}
    - {name: inner, debug: {msg: inner}}
