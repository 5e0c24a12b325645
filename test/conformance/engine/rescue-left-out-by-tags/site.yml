# A rescue whose tasks are all left out by tags rescues nothing.
- hosts: h1
  gather_facts: false
  tasks:
    - block:
        - {fail: {}, tags: wanted}
      rescue:
        - debug: {msg: rescued}
    - {debug: {msg: after}, tags: wanted}
