# The keys of registered results of skipped, failed and looping tasks.
- hosts: h1
  gather_facts: false
  tasks:
    - {command: "true", when: false, register: a}
    - {command: "true", when: item, loop: [false, false], register: b}
    - {command: "true", loop: [], register: c}
    - {debug: {msg: x}, register: d}
    - {set_fact: {k: 1}, register: e}
    - {fail: {}, ignore_errors: true, register: f}
    - {assert: {that: true}, register: g}
    - {ping: {}, register: h, failed_when: false}
    - {command: "true", check_mode: true, register: i}
    - {ping: {}, register: j, until: true, retries: 1, delay: 0}
    - {include_tasks: empty.yml, register: k}
    - {include_vars: empty.yml, register: l}
    - {command: "false", register: m, failed_when: false}
    - {debug: {msg: x, verbosity: 3}, register: n}
    - debug: {msg: "{{ lookup('vars', item) | list | reject('in', ['ansible_facts', 'exception', 'warnings']) | sort }}"}
      loop: [a, b, c, d, e, f, g, h, i, j, k, l, m, n]
    - debug: {msg: "{{ [a, b, c, k, n] }}"}
