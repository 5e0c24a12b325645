# With any_unparsed_is_failed, one bad source ends the run.
- hosts: db
  gather_facts: false
  tasks:
    - debug: {msg: reached}
