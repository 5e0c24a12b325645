# Conditions that are lists, templates, variables that hold expressions, and empty.
- hosts: h1
  gather_facts: false
  vars: {yes_: true, text: "1 == 2", word: "false", empty: "", nested: "{{ yes_ }}", name_: yes_}
  ignore_errors: true
  tasks:
    - {debug: {msg: 1}, when: "{{ yes_ }}"}
    - {debug: {msg: 2}, when: "{{ text }}"}
    - {debug: {msg: 3}, when: text}
    - {debug: {msg: 4}, when: word}
    - {debug: {msg: 5}, when: empty}
    - {debug: {msg: 6}, when: nested}
    - {debug: {msg: 7}, when: []}
    - {debug: {msg: 8}, when: }
    - {debug: {msg: 9}, when: ""}
    - {debug: {msg: 10}, when: [false, missing]}
    - {debug: {msg: 11}, when: "{{ name_ }} and true"}
    - {debug: {msg: 12}, when: "'{{ word }}' == 'false'"}
    - {debug: {msg: 14}, when: 0}
    - {debug: {msg: 15}, when: "missing.a.b is undefined"}
    - {debug: {msg: "{{ item }}"}, when: missing is defined, loop: "{{ missing }}"}
    - {debug: {msg: "{{ item }}"}, when: item, loop: "{{ missing }}"}
    - {assert: {that: ["{{ text }}"]}}
    - {debug: {msg: 16}, changed_when: [true, "word == 'false'"], failed_when: []}
