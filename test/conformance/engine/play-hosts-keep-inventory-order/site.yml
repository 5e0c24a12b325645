# The lists of a play's hosts under another order.
- hosts: all
  gather_facts: false
  order: reverse_sorted
  serial: [2, 1]
  tasks:
    - {debug: {msg: "{{ [ansible_play_hosts_all, ansible_play_hosts, ansible_play_batch, play_hosts, inventory_hostname] }}"}, run_once: true}
