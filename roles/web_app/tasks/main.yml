- name: Install the server
  ansible.builtin.apt:
    name: busybox

- name: Make the folders
  ansible.builtin.file:
    path: "{{ item }}"
    state: directory
    mode: "0755"
  loop: [/etc/web-app, /srv/web-app]

- name: Write the page
  ansible.builtin.copy:
    content: "{{ inventory_hostname }} serves release {{ web_app_release }}\n"
    dest: /srv/web-app/{{ web_app_index }}
    mode: "0644"

- name: Write the configuration
  ansible.builtin.template:
    src: httpd.conf.j2
    dest: /etc/web-app/httpd.conf
    mode: "0644"
  notify: Reload the web app

- name: Write the unit
  ansible.builtin.template:
    src: web-app.service.j2
    dest: /etc/systemd/system/web-app.service
    mode: "0644"
  notify: web app changed

- name: Start the web app
  ansible.builtin.systemd:
    name: web-app
    state: started
    enabled: true
