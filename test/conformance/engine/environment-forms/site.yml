# environment as a list, a template, inherited, and with values that are not text.
- hosts: h1
  gather_facts: false
  environment: [{A: play}, {B: play}]
  vars: {more: {C: 3, D: true, E: [1], F: null}}
  tasks:
    - block:
        - {shell: 'echo $A $B $C $D $E "$F"', environment: "{{ more }}", register: r}
      environment: {B: block}
    - {shell: 'echo $A', environment: {A: "{{ item }}"}, loop: [1, 2], register: s}
    - {command: "true", environment: "{{ missing }}", ignore_errors: true}
    - {command: "true", environment: "text", ignore_errors: true}
    - debug: {msg: "{{ [r.stdout, s.results | map(attribute='stdout'), environment | default('none')] }}"}
