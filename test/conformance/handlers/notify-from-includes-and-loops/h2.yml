- block:
    - fail:
  rescue:
    - debug: {msg: rescued}
