- block:
    - include_tasks: inner.yml
    - debug: {msg: "rest {{ item }}"}
  always:
    - debug: {msg: "always {{ item }}"}
