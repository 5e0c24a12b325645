- hosts: web
  gather_facts: false
  vars: {x: own}
  tasks:
    - debug: {msg: "{{ x }} {{ playbook_dir | basename }} {{ g | default('none') }} {{ lookup('file', 'near') }}"}
