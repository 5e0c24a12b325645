- become_user: guest
  block:
    - shell: echo $(id -u) $(id -Gn) $HOME
      register: identity
      failed_when: identity.stdout != expected
    - note: {path: ~/note, text: "{{ expected }}"}
      notify: note changed
