# Two tasks notify one handler, which runs once. Run it again and nothing changes; with -e port=9090 it runs again.
- name: Demo
  hosts: demo
  gather_facts: false
  vars:
    folder: "{{ playbook_dir | dirname }}/demo-output"
    port: 8080
  tasks:
    - name: Make the folder
      ansible.builtin.file:
        path: "{{ folder }}"
        state: directory

    - name: Set the port
      ansible.builtin.lineinfile:
        path: "{{ folder }}/app.conf"
        regexp: ^port =
        line: port = {{ port }}
        create: true
      notify: Restart the app

    - name: Write the banner
      ansible.builtin.copy:
        content: "Listening on {{ port }}\n"
        dest: "{{ folder }}/banner.txt"
      notify: Restart the app

  handlers:
    - name: Restart the app
      ansible.builtin.debug:
        msg: The app would restart now, on port {{ port }}.
