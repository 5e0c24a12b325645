# changed_when and failed_when see each item's result, and decide the whole.
- hosts: h1
  gather_facts: false
  ignore_errors: true
  tasks:
    - {command: "test {{ item }} = 1", loop: [1, 2], register: a, failed_when: a.rc == 0, changed_when: a.rc == 1}
    - {command: "true", register: b, changed_when: b.missing}
    - {command: "true", register: c, failed_when: c.missing.x}
    - {command: "true", register: d, changed_when: false, failed_when: d is changed}
    - {fail: , register: e, failed_when: false, changed_when: e is failed}
    - {debug: {msg: "{{ missing }}"}, failed_when: false, register: f}
    - {set_fact: {x: 1}, changed_when: x == 1, failed_when: x != 1, register: g}
    - {set_fact: {y: 1}, failed_when: true}
    - {command: "true", loop: [1, 2], when: item == 2, register: h}
    - debug: {msg: "{{ [a.failed, a.changed, a.msg, a.results | map(attribute='failed'), b is failed, b is changed, c is failed, d is failed, e is changed, f is failed, g is changed, y is defined, h is skipped, h.msg, h.results[0] is skipped] }}"}
