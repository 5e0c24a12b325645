# A debugger keyword with no value counts as not given.
- hosts: h1
  gather_facts: false
  debugger:
  tasks:
    - debug: {msg: ran}
      debugger:
