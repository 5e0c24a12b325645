# The implicit task takes module_defaults of setup and gather_facts, below the play's keywords.
- hosts: h1
  module_defaults: {setup: {gather_subset: ["!all", "!min", user]}}
  tasks: [debug: {msg: "{{ ansible_facts.gather_subset }}"}]
- hosts: h1
  module_defaults: {gather_facts: {gather_subset: ["!all", "!min", env]}, setup: {gather_subset: [min], filter: gather*}}
  tasks:
    - debug: {msg: "{{ ansible_facts.gather_subset }}"}
    - setup:
    - debug: {msg: "{{ ansible_facts.gather_subset }}"}
- hosts: h1
  gather_subset: ["!all", "!min", dns]
  module_defaults: {ansible.builtin.setup: {gather_subset: [min]}}
  tasks:
    - debug: {msg: "{{ ansible_facts.gather_subset }}"}
    - gather_facts:
    - debug: {msg: "{{ ansible_facts.gather_subset }} {{ ansible_facts._ansible_facts_gathered }}"}
