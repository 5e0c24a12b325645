# With tags, the closing flushes still run, and handlers of roles that are left out still answer.
- hosts: h1
  gather_facts: false
  tags: play
  pre_tasks:
    - {debug: {msg: x}, changed_when: true, notify: own, tags: one}
  roles: [{role: r, tags: role}]
  tasks:
    - {debug: {msg: x}, changed_when: true, notify: [own, imported], tags: one}
    - {meta: flush_handlers, tags: two}
    - {debug: {msg: after}, tags: [one, two]}
  handlers:
    - {import_tasks: more.yml, tags: never, when: true}
