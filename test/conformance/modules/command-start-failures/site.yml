# command and shell: what cannot start is unchanged and has the system's error number; a signal gives a negative rc.
- hosts: h1
  gather_facts: false
  ignore_errors: true
  tasks:
    - command: "{{ item }}"
      loop: [/etc/passwd, cd /, A=1 env, $NOT_SET_ANYWHERE, "sh -c 'exit 127'", "sh -c 'kill -9 $$'"]
      register: tried
    - debug: {msg: "{{ tried.results | map(attribute='rc') | zip(tried.results | map(attribute='changed')) | list }}"}
    - shell: {cmd: "true", executable: /no/such/shell}
      register: no_shell
    - command: {cmd: "true", chdir: /no/such/folder, creates: made}
      register: no_folder
    - command: {argv: [echo, 1, true, null]}
      register: typed
    - command: {cmd: "true", creates: /no/such/file, removes: /no/such/file}
      register: held
    - debug: {msg: "{{ [no_shell.rc, no_shell.changed, no_folder.rc, typed.cmd, held.msg, held.stdout] }}"}
