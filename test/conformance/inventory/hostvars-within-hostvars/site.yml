# A variable that is read through hostvars cannot use hostvars itself; the host's own tasks can.
- hosts: h1
  gather_facts: false
  tasks:
    - debug: {msg: "{{ [peer, fallback] }}"}
    - debug: {msg: "{{ [hostvars.h1.peer | default('undefined'), hostvars.h1.fallback] }}"}
    - debug: {msg: "{{ hostvars.h1.peer }}"}
