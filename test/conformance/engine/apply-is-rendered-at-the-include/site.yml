# When the templates under apply are rendered, for include_tasks and for include_role.
- hosts: h1
  gather_facts: false
  tasks:
    - set_fact: {stage: before}
    - include_tasks:
        file: roles/app/tasks/main.yml
        apply: &applied
          vars: {seen: "{{ stage }}"}
          remote_user: "{{ stage }}"
          when: stage is defined
    - set_fact: {stage: before}
    - include_role: {name: app, apply: *applied}
    - include_tasks: {file: later.yml, apply: {remote_user: "{{ defined_inside }}"}}
      ignore_errors: true
    - include_role: {name: app, apply: {vars: {seen: "{{ absent }}"}}}
      ignore_errors: true
