# The variables that only a template file has, also in a lookup inside another template.
- hosts: h1
  gather_facts: false
  tasks:
    - name: render
      template:
        src: outer.j2
        dest: "{{ playbook_dir }}/out/plain"
        mode: "0644"
    - name: a variable named ansible_managed wins
      template:
        src: outer.j2
        dest: "{{ playbook_dir }}/out/managed"
        mode: "0644"
      vars:
        ansible_managed: "by {{ inventory_hostname }}"
    - name: do is no tag by default
      debug:
        msg: "{% do 1 %}a"
      ignore_errors: true
