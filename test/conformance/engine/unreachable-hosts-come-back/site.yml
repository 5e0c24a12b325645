# ignore_unreachable, and meta: clear_host_errors after a host could not be reached.
- hosts: all
  gather_facts: false
  tasks:
    - {ping: , ignore_unreachable: true, register: r}
    - debug: {msg: "{{ [r is unreachable, r is reachable, r is failed, r is skipped] }}"}
    - ping:
    - meta: clear_host_errors
- hosts: all
  gather_facts: false
  tasks: [debug: {msg: next}]
