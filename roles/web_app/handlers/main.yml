- name: Restart the web app
  ansible.builtin.systemd:
    name: web-app
    state: restarted
    daemon_reload: true
  listen: web app changed

- name: Wait for the web app
  ansible.builtin.wait_for:
    port: "{{ web_app_port }}"
    timeout: 30
  listen: web app changed

- name: Reload the web app
  ansible.builtin.systemd:
    name: web-app
    state: reloaded
