# What set_fact stores, and what arguments, keywords and loops make of text that was a number or omit.
- hosts: h1
  gather_facts: false
  vars:
    port: 80
    sum: "{{ port + 1 }}"
    conf: {ok: 1, bad: "{{ missing }}"}
    files:
      - {name: a, mode: "{{ missing | default(omit) }}"}
      - {name: b, mode: "0600"}
  tasks:
    - set_fact:
        same: "{{ port }}"
        counted: "{{ port | int + 1 }}"
        switch: "YES"
        spelt: "on"
        inner: {flag: "no", gone: "{{ omit }}"}
        json: "{{ {'a': true} | to_json }}"
        written: '["a", null]'
        gone: "{{ omit }}"
    - {name: facts, debug: {msg: "{{ [same, counted, switch, spelt, inner, json, written, gone is defined] }}"}}
    - {name: json stays text, debug: {msg: "{{ json }}"}}
    - {name: written json does not, debug: {msg: "{{ written }}"}}
    - {name: trimmed json does not, debug: {msg: "{{ [1] | to_json | trim }}"}}
    - {name: a dict is undefined as a whole, debug: {msg: "{{ [conf is defined, conf.ok | default('none')] }}"}}
    - {name: default covers no filter, debug: {msg: "{{ missing | upper | default('a') }}"}, ignore_errors: true}
    - {name: var, debug: {var: sum}}
    - {name: var that is missing, debug: {msg: "{{ conf.get('ok', missing) | default(1) }}"}, ignore_errors: true}
    - name: omit in an item
      copy: {dest: "out/{{ item.name }}", content: "{{ sum }}", mode: "{{ item.mode }}"}
      loop: "{{ files }}"
      loop_control: {label: "{{ item.name }}"}
    - name: numbers as text
      command: "true"
      register: result
      until: result.rc == 0
      retries: "{{ 1 + 1 }}"
      delay: "{{ 1 - 1 }}"
      timeout: "{{ 60 * 5 }}"
      throttle: "{{ 1 + 1 }}"
    - {name: mode as text, copy: {dest: out/c, content: "", mode: "{{ 600 + 40 }}"}}
    - {name: timeout as text, wait_for: {path: /, timeout: "{{ 2 * 5 }}"}}
    - {name: nested, debug: {msg: "{{ item }}"}, with_nested: [[1, 2], word]}
    - {name: braces in a condition, debug: {msg: ran}, when: "{{ sum }} > 80 and '{{ spelt }}' == 'on'"}
    - {name: braces in an assertion, assert: {that: ["{{ port }} == 80", "{{ port == 80 }}"], quiet: true}}
    - {name: pprint, debug: {msg: "={{ {'z': range(30) | list, 'a': {'k': 'word ' * 20}} | pprint }}"}}
