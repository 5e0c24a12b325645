# fetch passes over arguments that it does not know
- hosts: h1
  gather_facts: false
  tasks:
    - copy: { content: "report\n", dest: "{{ playbook_dir }}/out/report", mode: "0644" }
    - fetch: { src: "{{ playbook_dir }}/out/report", dest: out/fetched, flat: true, mode: "0600", validate_md5: true }
