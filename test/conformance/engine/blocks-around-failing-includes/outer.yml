- block:
    - include_tasks: inner.yml
  always:
    - debug: {msg: "always {{ item }}"}
