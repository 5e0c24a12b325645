# Modules in library/ that need no Python: each convention, check mode, noise, rc, and one that replaces a builtin.
- hosts: h1
  gather_facts: false
  ignore_errors: true
  tasks:
    - as_json: {list: [1, null], text: "it's"}
      register: json
    - as_pairs: text="a b; c"
      check_mode: true
      register: pairs
    - says: {text: "before\n{\"changed\": true, \"ansible_facts\": {\"colour\": \"red\"}}\nafter"}
    - says: {text: no result}
      register: noise
    - says: {text: '{"rc": 2}'}
    - ping:
      register: own
    - ansible.builtin.ping:
      register: builtin
    - debug: {msg: "{{ [json.got, pairs.got, colour, noise.module_stdout, own.ping, builtin.ping] }}"}
