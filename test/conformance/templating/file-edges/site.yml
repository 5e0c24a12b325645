# Files with one value or no Jinja, headers of included files, line statements, and blocks with super and scoped.
- hosts: h1
  gather_facts: false
  vars:
    ports: [80, 443]
  tasks:
    - name: render one-value
      template:
        src: one-value.j2
        dest: "{{ playbook_dir }}/out/one-value"
        mode: "0644"
    - name: render no-value
      template:
        src: no-value.j2
        dest: "{{ playbook_dir }}/out/no-value"
        mode: "0644"
    - name: render no-jinja
      template:
        src: no-jinja.j2
        dest: "{{ playbook_dir }}/out/no-jinja"
        mode: "0644"
    - name: render includes-header
      template:
        src: includes-header.j2
        dest: "{{ playbook_dir }}/out/includes-header"
        mode: "0644"
    - name: render lines
      template:
        src: lines.j2
        dest: "{{ playbook_dir }}/out/lines"
        mode: "0644"
    - name: render header-newline
      template:
        src: header-newline.j2
        dest: "{{ playbook_dir }}/out/header-newline"
        mode: "0644"
    - name: render child
      template:
        src: child.j2
        dest: "{{ playbook_dir }}/out/child"
        mode: "0644"
    - name: a lookup keeps the type
      debug:
        msg: "{{ lookup('template', 'one-value.j2') }}"
