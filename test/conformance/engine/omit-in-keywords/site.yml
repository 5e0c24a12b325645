# omit gives a keyword the value that it would inherit.
- hosts: h1
  gather_facts: false
  tasks:
    - block:
        - {fail: {}, ignore_errors: "{{ omit }}"}
        - {command: "true", check_mode: "{{ omit }}", delegate_to: "{{ omit }}", become: "{{ omit }}", timeout: "{{ omit }}"}
        - {debug: {msg: "{{ [1, omit, {'a': omit}] }}"}}
        - {debug: {msg: "{{ item }}"}, loop: [1, "{{ omit }}", 2]}
        - {shell: 'echo "[$A]"', environment: {A: "{{ omit }}"}, register: r}
        - debug: {var: r.stdout}
      ignore_errors: true
