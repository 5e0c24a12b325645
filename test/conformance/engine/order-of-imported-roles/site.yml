# Among public roles, one wins over those that it imports, and an import under tasks over one under post_tasks.
# The handlers of a role come after those of the roles that it imports.
- hosts: h1
  gather_facts: false
  pre_tasks:
    - debug: {msg: "{{ by_nesting }} {{ by_section }} {{ ansible_play_role_names }}"}
    - import_role: {name: hidden, public: false}
  tasks:
    - import_role: {name: outer}
    - {debug: {msg: change}, changed_when: true, notify: changed}
  post_tasks:
    - import_role: {name: late}
