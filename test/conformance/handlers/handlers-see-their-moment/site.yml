# A handler's when and loop read variables at the flush; set_fact in one reaches the next.
- hosts: web
  gather_facts: false
  tasks:
    - {command: "true", notify: all, register: r, vars: {own: task}}
    - set_fact: {late: "{{ inventory_hostname }}"}
  handlers:
    - {name: one, listen: all, set_fact: {from_one: "{{ late }}"}}
    - {name: two, listen: all, debug: {msg: "{{ from_one }} {{ own | default('none') }} {{ r.rc }}"}, when: late == 'h2'}
    - {name: four, listen: all, include_vars: v.yml, changed_when: true, notify: five}
    - {name: five, debug: {msg: "{{ v }}"}}
    - {name: six, listen: all, meta: end_play}
    - {name: seven, listen: all, debug: {msg: never}}
