# gather_subset, smart gathering, tags and module_defaults on the implicit task.
- hosts: h1
  gather_subset: ["!all", "!min", env]
  tags: t
  tasks: [debug: {msg: "{{ ansible_facts | list | sort }} {{ module_setup }} {{ gather_subset }}"}]
- hosts: h1
  module_defaults: {setup: {gather_subset: ["!all", "!min", user]}}
  tasks: [debug: {msg: "{{ ansible_user_id is defined }} {{ ansible_kernel is defined }}"}]
- hosts: h1
  gather_facts: false
  tasks:
    - gather_facts: {gather_subset: min}
    - debug: {msg: "{{ ansible_kernel is defined }} {{ ansible_local }}"}
