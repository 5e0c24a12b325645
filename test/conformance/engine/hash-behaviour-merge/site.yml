# hash_behaviour merge, across inventory, play, roles, set_fact and -e.
- hosts: h1
  gather_facts: false
  vars: {d: {play: 1, deep: {play: 1}}}
  roles: [r]
  tasks:
    - set_fact: {d: {fact: 1}}
    - {debug: {var: d}, vars: {d: {task: 1}}}
    - include_vars: more.yml
    - debug: {var: d}
    - debug: {var: hostvars.h1.d}
