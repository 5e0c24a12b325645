# Names are rendered with the first host's variables, and stay as written where that fails.
- hosts: web
  gather_facts: false
  vars: {v: play}
  tasks:
    - {name: "{{ v }} {{ inventory_hostname }}", ping: }
    - {name: "{{ v }} {{ missing }}", ping: }
    - {name: "{{ v }} {{ item }}", ping: , loop: [1]}
    - {name: "", ansible.builtin.ping: }
    - name: block name
      block: [ping: ]
    - include_role: {name: r}
    - import_role: {name: r}
    - {name: "  padded\n", ping: }
