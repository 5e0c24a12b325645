# Exit codes of patterns that cannot be used, and a pattern given as a list.
- name: chosen
  hosts: "{{ target }}"
  gather_facts: false
  tasks:
    - debug: {msg: reached}
