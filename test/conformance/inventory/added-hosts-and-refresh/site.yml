# Where added hosts and groups stand in the inventory, which variables they get, and what a refresh keeps.
- hosts: h1
  gather_facts: false
  tasks:
    - add_host: {name: "new:2222", groups: "blue,web", own: from add_host, extra: 1}
    - add_host: {name: lone}
    - add_host: {name: lone}
    - group_by: {key: light blue, parents: blue}
    - debug: {msg: "{{ [groups, group_names, colour] }}"}
    - debug: {msg: "{{ [hostvars.new.own, hostvars.new.ansible_ssh_port, hostvars.new.colour, hostvars.lone.group_names] }}"}
    - copy: {dest: "{{ playbook_dir }}/out/more.ini", content: "fresh\n", mode: "0644"}
    - meta: refresh_inventory
    - debug: {msg: "{{ [groups, group_names, hostvars.new.extra] }}"}
- hosts: all
  gather_facts: false
  tasks:
    - debug: {var: group_names}
