# A loop notifies unless it fails; ignored failures and skipped items.
- hosts: h1
  gather_facts: false
  tasks:
    - {command: "{{ item }}", loop: ["true", "false"], ignore_errors: true, notify: a}
    - {command: "false", ignore_errors: true, notify: b}
    - {command: "false", failed_when: false, notify: c}
    - {command: "true", loop: [1, 2], when: item == 2, notify: "d{{ item }}"}
    - {command: "true", register: r, until: r.attempts == 2, changed_when: r.attempts == 1, delay: 0, notify: e}
  handlers:
    - {name: a, debug: }
    - {name: b, debug: }
    - {name: c, debug: }
    - {name: d1, debug: }
    - {name: d2, debug: }
    - {name: e, debug: }
