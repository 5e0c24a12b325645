# Numbers, spaces, duplicates and empty values in notify and listen.
- hosts: h1
  gather_facts: false
  vars: {none_: [], two: [a, b], which: a}
  tasks:
    - {debug: {msg: x}, changed_when: true, notify: []}
    - {debug: {msg: x}, changed_when: true, notify: }
    - {debug: {msg: x}, changed_when: true, notify: "{{ none_ }}"}
    - {debug: {msg: x}, changed_when: true, notify: "{{ omit }}"}
    - {debug: {msg: x}, changed_when: true, notify: "{{ two }}"}
    - meta: flush_handlers
    - {debug: {msg: x}, changed_when: true, notify: "a, b"}
    - {debug: {msg: x}, changed_when: false, notify: "{{ missing | default('nothing') }}"}
    - {debug: {msg: x}, changed_when: true, notify: ["{{ which }}", a, "{{ omit }}"]}
    - meta: flush_handlers
    - block:
        - {debug: {msg: x}, changed_when: true, notify: a}
        - meta: flush_handlers
        - {debug: {msg: x}, changed_when: true, notify: []}
        - meta: flush_handlers
        - {include_tasks: inner.yml}
      notify: b
  handlers:
    - {name: a, debug: {msg: a}, listen: }
    - {name: b, debug: {msg: b}, listen: []}
    - {name: "a, b", debug: {msg: comma}}
