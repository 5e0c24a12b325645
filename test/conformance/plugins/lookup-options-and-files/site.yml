# A lookup gets variables as they are written, reads its options from them, and finds a role's files.
- hosts: h1
  gather_facts: false
  vars: {sentence: "{{ extra }} on {{ hostvars.h2.inventory_hostname }}", unused: "{{ nowhere }}"}
  roles: [app]
  tasks:
    - debug: {msg: "{{ lookup('acme.tools.greeting', 'a', 'b') }}; {{ lookup('acme.tools.greeting', 'c', word='hi') }}"}
    - {debug: {msg: "{{ query('acme.tools.greeting', 'd') }}"}, vars: {greeting_word: moin}}
    - debug: {msg: "{{ query('with_extra', 'absent', errors='ignore') }}"}
