# Words of set_fact that are not name=value become the fact _raw_params.
- hosts: h1
  gather_facts: false
  tasks:
    - set_fact: total={{ 1 }} + {{ 2 }}
    - debug:
        msg: "{{ [total, _raw_params] }}"
