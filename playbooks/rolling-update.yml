# Updates the web tier in batches: one host first, then half of them at a time.
#
#   conn3x-playbook -i inventory/web.yml playbooks/rolling-update.yml -e web_app_release=2.0
- name: Roll out the web tier
  hosts: web
  become: true
  serial: [1, 50%]
  max_fail_percentage: 0
  # A host that fails after its files have changed still restarts, so that it runs what is on its disk.
  force_handlers: true

  pre_tasks:
    - name: Look whether the host is held back
      ansible.builtin.stat:
        path: /etc/web-app/hold
      register: hold
      failed_when: hold.stat.exists

  roles:
    - web_app

  handlers:
    - name: Note the restart
      ansible.builtin.debug:
        msg: "{{ inventory_hostname }} runs release {{ web_app_release }}"
      listen: web app changed
