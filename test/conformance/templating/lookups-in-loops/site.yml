# with_first_found looks in the subfolder that suits the module and skips undefined names; the other with_ forms take one term or many
- hosts: h1
  gather_facts: false
  vars:
    users: [{name: ann, keys: [a, b]}, {name: bob, keys: []}]
    pair: [1, 2]
  roles: [app]
  tasks:
    - {name: items, debug: {msg: "{{ item }}"}, with_items: ["{{ pair }}", [[3]], four]}
    - {name: one item, debug: {msg: "{{ item }}"}, with_items: text}
    - {name: dict, debug: {msg: "{{ item }}"}, with_dict: {a: 1}}
    - {name: nested, debug: {msg: "{{ item }}"}, with_nested: ["{{ pair }}", [x]]}
    - {name: together, debug: {msg: "{{ item }}"}, with_together: ["{{ pair }}", [x]]}
    - {name: indexed, debug: {msg: "{{ item }}"}, with_indexed_items: "{{ pair }}"}
    - {name: subelements, debug: {msg: "{{ item }}"}, with_subelements: ["{{ users }}", keys]}
    - {name: sequence, debug: {msg: "{{ item }}"}, with_sequence: "start=0 end={{ pair[0] }} format=n%d"}
    - {name: hosts, debug: {msg: "{{ item }}"}, with_inventory_hostnames: ["all:!db"]}
    - {name: lines, debug: {msg: "{{ item }}"}, with_lines: "echo a; echo b"}
    - {name: no match, debug: {msg: "{{ item }}"}, with_fileglob: "absent/*"}
    - name: config
      debug: {msg: "{{ lookup('config', 'DEFAULT_FORKS') }} {{ q('config', 'ABSENT', on_missing='skip') | length }}"}
