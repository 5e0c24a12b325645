# ansible_facts has the precedence of facts: it beats the inventory, and a play's vars beat it
- hosts: h1
  gather_facts: false
  tasks:
    - {name: before any fact, debug: {var: ansible_facts}}
    - {set_fact: {kept: 1, cacheable: true}}
    - {name: after one, debug: {var: ansible_facts}}
    - {name: task vars, debug: {var: ansible_facts}, vars: {ansible_facts: {from: task}}}
- hosts: h1
  gather_facts: false
  vars: {ansible_facts: {from: play}}
  tasks:
    - {name: play vars, debug: {msg: ["{{ ansible_facts }}", "{{ hostvars.h1.ansible_facts }}"]}}
