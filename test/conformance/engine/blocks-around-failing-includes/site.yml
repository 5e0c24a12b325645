# A failure inside nested includes goes to the nearest rescue, on that host alone.
- hosts: web
  gather_facts: false
  tasks:
    - block:
        - include_tasks: outer.yml
          loop: [1, 2]
        - debug: {msg: after}
      rescue:
        - debug: {msg: "{{ ansible_failed_task.name }} {{ ansible_failed_result.msg }}"}
        - include_tasks: inner.yml
          vars: {item: 0}
      always:
        - import_tasks: inner.yml
          vars: {item: 9}
    - debug: {msg: "{{ ansible_play_hosts }} {{ ansible_play_batch }} {{ ansible_failed_task is defined }}"}
