# until applies to each item, and the result counts its attempts.
- hosts: h1
  gather_facts: false
  tasks:
    - shell: echo x >> out/{{ item }}; wc -l < out/{{ item }}
      register: r
      until: r.stdout | int >= item
      retries: 3
      delay: 0
      loop: [1, 2, 3]
    - debug: {msg: "{{ r.results | map(attribute='attempts') }}"}
    - {command: "false", retries: 2, delay: 0, register: s, ignore_errors: true}
    - {command: "true", retries: 0, until: false, delay: 0, register: t, ignore_errors: true}
    - {command: "true", register: u, until: u.attempts == 2, delay: 0}
    - {command: "true", register: v, until: v is failed, failed_when: v.attempts == 2, delay: 0, ignore_errors: true}
    - debug: {msg: "{{ [s.attempts, t.attempts | default('none'), t is failed, u.attempts, v.attempts] }}"}
