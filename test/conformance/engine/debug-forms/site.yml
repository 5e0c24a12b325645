# What debug shows for expressions, undefined names and values that are not text.
- hosts: h1
  gather_facts: false
  vars: {d: {a: [1, {b: 2}]}, n: d, broken: {x: "{{ missing }}", y: 1}}
  ignore_errors: true
  tasks:
    - debug:
    - debug: var=d.a[1].b
    - debug: {var: "{{ n }}"}
    - debug: {var: "d | length + 1"}
    - debug: {var: missing}
    - debug: {var: broken}
    - debug: {var: broken.y}
    - debug: {msg: "{{ broken }}"}
    - debug: {msg: "{{ missing }}"}
    - debug: {msg: }
    - debug: {msg: [1, 2.0, 2020-01-01, null]}
    - debug: {var: d, msg: both}
    - debug: {var: [d]}
    - debug: {var: 5}
    - debug: {msg: !unsafe "{{ x }}"}
