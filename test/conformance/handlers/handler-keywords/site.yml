# ignore_errors, until, check_mode, vars and no_log on handlers.
- hosts: web
  gather_facts: false
  tasks:
    - {debug: {msg: x}, changed_when: true, notify: all}
  handlers:
    - {name: a, listen: all, fail: , ignore_errors: true, changed_when: true, notify: z}
    - {name: b, listen: all, command: "true", register: r, until: r.attempts == 2, delay: 0}
    - {name: c, listen: all, command: "false", check_mode: true}
    - {name: "d {{ v }}", listen: [all], debug: {msg: "{{ v }}"}, vars: {v: own}}
    - {name: e, listen: all, debug: {msg: secret}, no_log: true}
    - {name: f, listen: all, meta: end_host, when: inventory_hostname == 'h1'}
    - {name: g, listen: all, debug: {msg: g}}
    - {name: z, debug: {msg: z}}
