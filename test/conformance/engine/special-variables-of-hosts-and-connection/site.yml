# The rarer special variables, after one host has failed and one has been ended.
- hosts: all
  gather_facts: false
  tasks:
    - {fail: {}, when: inventory_hostname == 'h1'}
    - {meta: end_host, when: inventory_hostname == 'h2'}
    - debug:
        msg: >-
          {{ ansible_current_hosts }} {{ ansible_failed_hosts }} {{ ansible_shell_executable }} {{ ansible_pipelining }}
          {{ ansible_ssh_pipelining }} {{ ansible_module_compression }} {{ ansible_version | list }}
