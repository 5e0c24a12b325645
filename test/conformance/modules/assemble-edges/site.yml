# assemble: delimiters, subfolders, empty fragments, and the results.
- hosts: h1
  gather_facts: false
  vars:
    out: "{{ playbook_dir }}/out"
    # These depend on who runs the case, or on the run.
    unstable: [uid, gid, owner, group, size, src, diff, exception, warnings, deprecations, backup_file, md5sum]
  tasks:
    - name: prepare
      shell: |
        mkdir -p parts/sub none; printf a >parts/1; : >parts/2; printf 'c\n' >parts/3; printf d >parts/4; echo s >parts/sub/s; ln -s 1 parts/5
      args: {chdir: "{{ playbook_dir }}"}
    - name: plain
      assemble: {src: "{{ playbook_dir }}/parts", dest: "{{ out }}/plain"}
      register: r
    - &show
      debug: {msg: "{{ r | dict2items | rejectattr('key', 'in', unstable) | items2dict }}"}
    - name: again
      assemble: {src: "{{ playbook_dir }}/parts", dest: "{{ out }}/plain", mode: "0600"}
      register: r
    - *show
    - name: escapes
      assemble: {src: "{{ playbook_dir }}/parts", dest: "{{ out }}/escaped", delimiter: '-\t-\n'}
    - name: local
      assemble: {src: parts, dest: "{{ out }}/local", remote_src: false, delimiter: '-\t-'}
      register: r
    - *show
    - name: local again
      assemble: {src: parts, dest: "{{ out }}/local", remote_src: false, delimiter: '-\t-'}
      register: r
    - *show
    - name: nothing
      assemble: {src: "{{ playbook_dir }}/none", dest: "{{ out }}/none"}
    - name: check mode
      assemble: {src: "{{ playbook_dir }}/parts", dest: "{{ out }}/never"}
      check_mode: true
      ignore_errors: true
      register: r
    - *show
    - name: missing
      assemble: {src: "{{ out }}/no", dest: "{{ out }}/x"}
      ignore_errors: true
      register: r
    - *show
    - name: not a directory
      assemble: {src: "{{ out }}/plain", dest: "{{ out }}/x"}
      ignore_errors: true
      register: r
    - *show
    - name: rejected
      assemble: {src: "{{ playbook_dir }}/parts", dest: "{{ out }}/x", validate: "false %s"}
      ignore_errors: true
      register: r
    - *show
