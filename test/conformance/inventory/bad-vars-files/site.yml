# A group_vars or host_vars file that cannot be read ends the run, if a host of the play needs it.
- hosts: h1
  gather_facts: false
  tasks:
    - debug: {msg: reached}
