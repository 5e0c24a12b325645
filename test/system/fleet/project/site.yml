- hosts: fleet
  become: true
  handlers:
    - name: restart app
      systemd: {name: app, state: restarted, daemon_reload: true}
    - name: tell the balancer
      lineinfile: {path: /etc/restarted, line: "{{ inventory_hostname }}", create: true}
      delegate_to: node1
  tasks:
    - user: {name: app, uid: "{{ 2000 + groups.fleet.index(inventory_hostname) }}"}
    - community.general.pam_limits: {domain: app, limit_type: soft, limit_item: nofile, value: "4096"}
      notify: restart app
    - copy:
        dest: /etc/systemd/system/app.service
        content: |
          [Service]
          ExecStartPre=/bin/sh -c 'echo start >> /var/log/app-starts'
          ExecStart=/bin/sleep infinity
      notify: [restart app, tell the balancer]
    - copy: {dest: /etc/app.conf, content: "{{ ansible_facts.hostname }} {{ release | default(1) }}\n"}
      notify: restart app
    - fail:
      when: inventory_hostname == broken | default('')

    - become_user: app
      block:
        - note: {path: ~/note, text: "{{ inventory_hostname }}"}
        - script: {cmd: whoami.sh, creates: ~/whoami}
        - unarchive: {src: release.tar, dest: ~/}
        - shell: {cmd: hostname > ~/job, creates: ~/job}
          async: 60
          poll: 1
        - note: {path: ~/job-note, text: "{{ inventory_hostname }}"}
          async: 60
          poll: 1

    - ansible.posix.synchronize: {src: tree/, dest: /srv/tree/}
    - fetch: {src: /home/app/whoami, dest: fetched}

    - lineinfile: {path: /etc/members, line: "{{ inventory_hostname }}", create: true}
      delegate_to: node1
    - note: {path: /etc/neighbour, text: "{{ inventory_hostname }}"}
      delegate_to: "{{ groups.fleet[groups.fleet.index(inventory_hostname) - 1] }}"
