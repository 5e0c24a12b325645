# tagged, untagged, all and never, asked for and skipped.
- hosts: h1
  gather_facts: false
  vars: {some: [x, y]}
  tasks:
    - debug: {msg: "{{ ansible_run_tags | sort }} {{ ansible_skip_tags | sort }}"}
      tags: always
    - {debug: {msg: none}}
    - {debug: {msg: comma}, tags: "a, b"}
    - {debug: {msg: never}, tags: [never, n]}
    - {debug: {msg: only never}, tags: never}
    - {debug: {msg: templated}, tags: "{{ some }}"}
    - {debug: {msg: mixed}, tags: ["{{ some }}", z]}
    - {debug: {msg: number}, tags: [1]}
    - {meta: noop, tags: m}
