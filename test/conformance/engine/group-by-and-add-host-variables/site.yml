# Groups that a run makes get their group_vars, parents and changed status.
- hosts: web
  gather_facts: false
  tasks:
    - group_by: {key: "made {{ inventory_hostname }}", parents: [made, other]}
    - group_by: key=made_h1
    - group_by: key=made_h1
    - add_host: {name: "new:2222", groups: "made,extra", own: 1, ansible_connection: local}
    - add_host: {name: new, groups: [made]}
    - {add_host: {hostname: "{{ item }}", group: extra}, loop: [x, y], changed_when: false}
    - debug: {msg: "{{ [groups | list | sort, group_names, from_group, hostvars.new.ansible_ssh_port, hostvars.new.from_host] }}"}
    - meta: refresh_inventory
    - debug: {msg: "{{ [groups | list | sort, groups.extra] }}"}
