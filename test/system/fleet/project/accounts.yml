- hosts: fleet
  become: true
  gather_facts: false
  handlers:
    - {name: note changed, command: touch /etc/note-changed}
  tasks:
    - user: {name: guest, uid: 3000}
    - {import_tasks: act-as-guest.yml, vars: {expected: 3000 guest /home/guest}}

    - user: {name: guest, uid: 3001}
    - {import_tasks: act-as-guest.yml, vars: {expected: 3001 guest /home/guest}}

    - command: usermod --uid 3002 --home /srv/guest --move-home guest
    - {import_tasks: act-as-guest.yml, vars: {expected: 3002 guest /srv/guest}}

    - renumber: {name: guest, uid: "3003"}
    - {import_tasks: act-as-guest.yml, vars: {expected: 3003 guest /srv/guest}}

    - lineinfile: {path: /etc/group, line: "late:x:4000:guest"}
    - {import_tasks: act-as-guest.yml, vars: {expected: 3003 guest late /srv/guest}}

    - user: {name: guest, state: absent, remove: true}
