# With smart gathering, cached facts spare the gathering until the cache is flushed or the host's facts are cleared.
- hosts: h1
  gather_subset: ["!all"]
  tasks:
    - debug: {msg: "{{ ansible_facts.system }} {{ runs | default(0) }} {{ passing | default('gone') }}"}
    - set_fact: {runs: "{{ runs | default(0) | int + 1 }}", cacheable: true}
    - set_fact: {passing: here}
    - {meta: clear_facts, when: clear is defined}
