# Arguments come from args, from a whole template, and from action and local_action.
- hosts: h1
  gather_facts: false
  vars: {given: {msg: whole}, module: debug, words: "msg=words"}
  tasks:
    - debug: "{{ given }}"
    - {debug: , args: "{{ given }}"}
    - {debug: msg=inline, args: {msg: from args}}
    - action: debug msg=action
    - action: {module: debug, msg: nested}
    - action: {module: debug msg=both}
    - {action: "{{ module }} msg=templated"}
    - {action: "{{ module }}", args: {msg: templated}}
    - local_action: debug msg=local
    - local_action: {module: command echo x}
    - {debug: "{{ words }}", ignore_errors: true}
    - {action: {module: debug, args: {msg: inner}}}
