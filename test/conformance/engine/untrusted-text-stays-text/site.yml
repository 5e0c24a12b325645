# Text from hosts, lookups and !unsafe is never rendered, wherever it goes.
- hosts: h1
  gather_facts: false
  vars: {raw_: !unsafe "{{ 1 + 1 }}", nested: !unsafe [{a: "{{ x }}"}], passed: "{{ raw_ }}"}
  ignore_errors: true
  tasks:
    - {command: cat braces, register: r}
    - set_fact: {copy: "{{ r.stdout }}", both: "{{ r.stdout }} {{ 2 }}"}
    - {debug: {msg: "{{ item }}"}, with_items: ["{{ copy }}", "{{ both }}", "{{ passed }}", "{{ nested }}", "{{ lookup('file', 'braces') }}", "{{ '{{' }} 1 }}"]}
    - {debug: {var: "{{ r.stdout }}"}}
    - {debug: {msg: x}, when: "{{ lookup('file', 'expression') }}"}
    - {include_tasks: inner.yml, loop: ["{{ copy }}"]}
    - {add_host: {name: n, v: "{{ copy }}"}}
    - debug: {msg: "{{ hostvars.n.v }} {{ lookup('vars', 'copy') }} {{ lookup('template', 't.j2') }}"}
