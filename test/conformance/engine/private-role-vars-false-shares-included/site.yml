# private_role_vars = false, once it is set, makes include_role public.
- hosts: h1
  gather_facts: false
  tasks:
    - include_role: {name: app, public: false}
    - debug: {msg: "{{ port | default('-') }} {{ user | default('-') }}"}
    - include_role: {name: app}
    - debug: {msg: "{{ port | default('-') }} {{ user | default('-') }}"}
