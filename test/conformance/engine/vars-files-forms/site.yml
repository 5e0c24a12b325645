# vars_files with host variables in their names, alternatives and lists of vars.
- hosts: web
  gather_facts: false
  vars: {folder: v}
  vars_files:
    - "{{ folder }}/common.yml"
    - ["v/{{ inventory_hostname }}.yml", v/default.yml]
    - "v/{{ pointer }}.yml"
    - "v/{{ later }}.yml"
  tasks:
    - debug: {msg: "{{ [own, pointed, late | default('none')] }}"}
    - set_fact: {later: late}
    - debug: {msg: "{{ late | default('none') }} {{ vars.folder }} {{ 'own' in vars }} {{ hostvars[inventory_hostname].own | default('none') }}"}
