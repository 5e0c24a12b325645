- name: Verify
  hosts: all
  gather_facts: false
  tasks:
    - name: Fetch the page
      ansible.builtin.command: busybox wget -q -O - http://127.0.0.1:8080/
      register: page
      changed_when: false

    - name: Check that it names the host and the release
      ansible.builtin.assert:
        that: page.stdout == inventory_hostname ~ ' serves release 1.0'
