# What Conn3x adds to handlers, on this machine. Fail it once, and see the next run make up for it:
#
#   conn3x-playbook -i inventory/local.ini playbooks/durable.yml -e version=2 -e fail=true
#   conn3x-playbook -i inventory/local.ini playbooks/durable.yml -e version=2
- name: Durable demo
  hosts: demo
  gather_facts: false
  track_handlers: true
  vars:
    folder: "{{ playbook_dir | dirname }}/demo-output"
    conn3x_state_dir: "{{ folder }}/state"
    version: 1
    fail: false
  tasks:
    - name: Make the folder
      ansible.builtin.file:
        path: "{{ folder }}"
        state: directory

    - name: Configure
      ansible.builtin.copy:
        content: "version = {{ version }}\n"
        dest: "{{ folder }}/durable.conf"
      register: config
      notify: [Restart, Check the configuration]

    - name: Check now, and restart later
      ansible.builtin.meta: flush_handlers
      only: [Check the configuration]

    - name: Something unrelated
      ansible.builtin.fail:
      when: fail | bool

    - name: Migrate
      ansible.builtin.debug:
        msg: Migrating to version {{ version }}
      triggers: "{{ config.revision }}"

    - name: Warm the cache
      ansible.builtin.debug:
        msg: Warming the cache
      subscribe: Configure

  handlers:
    - name: Restart
      ansible.builtin.debug:
        msg: Restarting
      after: [Check the configuration]

    - name: Check the configuration
      ansible.builtin.command: grep -q '^version = ' {{ (folder ~ '/durable.conf') | quote }}
      changed_when: false
