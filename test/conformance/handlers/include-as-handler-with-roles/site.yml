# A handler's included file may include a role, notify, and carry apply and vars.
- hosts: web
  gather_facts: false
  tasks:
    - {debug: {msg: x}, changed_when: true, notify: [first, skipped]}
    - meta: flush_handlers
    - debug: {msg: between}
    - {debug: {msg: x}, changed_when: true, notify: first}
  handlers:
    - {name: early, debug: {msg: early}}
    - {name: first, include_tasks: {file: inner.yml, apply: {delegate_to: h3}}, vars: {v: given}}
    - {name: skipped, include_tasks: inner.yml, when: false}
    - {name: last, debug: {msg: last}}
