# Which keywords of a role's entry, import or include reach its handlers.
- hosts: web
  gather_facts: false
  roles:
    - {role: a, when: inventory_hostname == 'h1', delegate_to: h3, environment: {E: listed}, ignore_errors: true}
  tasks:
    - {debug: {msg: x}, changed_when: true, notify: topic}
    - meta: flush_handlers
    - block:
        - {import_role: {name: b}, delegate_to: h3, when: inventory_hostname == 'h1'}
        - include_role: {name: c, apply: {environment: {E: applied}, run_once: true}}
          when: inventory_hostname == 'h1'
      environment: {E: block}
    - {debug: {msg: x}, changed_when: true, notify: topic}
