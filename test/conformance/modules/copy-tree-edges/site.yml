# copy of a folder: empty folders, links, modes of what exists, and the results.
- hosts: h1
  gather_facts: false
  vars:
    out: "{{ playbook_dir }}/out"
    # These depend on who runs the case, or on the run.
    unstable: [uid, gid, owner, group, size, src, diff, exception, warnings, deprecations, backup_file, md5sum]
  tasks:
    - name: prepare
      shell: |
        mkdir -p files/t/sub files/t/void files/one files/none files/other; cd files; echo a >t/a; echo b >t/sub/b; echo o >other/o; echo 1 >one/f
        chmod 750 t/a; chmod 700 t/sub; ln -s a t/la; ln -s ../other t/lo; ln -s gone t/dangling; ln -s .. t/sub/up; cp -a t other ../out/
      args: {chdir: "{{ playbook_dir }}"}
    - name: links followed
      copy: {src: t, dest: "{{ out }}/followed"}
      ignore_errors: true
      register: r
    - &show
      debug: {msg: "{{ r | dict2items | rejectattr('key', 'in', unstable) | items2dict }}"}
    - name: again
      copy: {src: t, dest: "{{ out }}/followed"}
      ignore_errors: true
      register: r
    - *show
    - name: links kept
      copy: {src: t/, dest: "{{ out }}/kept", local_follow: false, mode: preserve}
      ignore_errors: true
      register: r
    - *show
    - name: kept again
      copy: {src: t/, dest: "{{ out }}/kept", local_follow: false, mode: preserve}
      ignore_errors: true
      register: r
    - *show
    - name: directory_mode on what exists
      copy: {src: t/, dest: "{{ out }}/kept", local_follow: false, directory_mode: "0711"}
      ignore_errors: true
      register: r
    - *show
    - name: one file
      copy: {src: one, dest: "{{ out }}/one"}
      ignore_errors: true
      register: r
    - *show
    - name: no file
      copy: {src: none, dest: "{{ out }}/none"}
      ignore_errors: true
      register: r
    - *show
    - name: no content
      copy: {src: none/, dest: "{{ out }}/none2"}
      ignore_errors: true
      register: r
    - *show
    - name: check mode
      copy: {src: t, dest: "{{ out }}/never"}
      check_mode: true
      ignore_errors: true
      register: r
    - *show
    - name: remote
      copy: {src: "{{ out }}/t", dest: "{{ out }}/r1", remote_src: true, mode: "0600", directory_mode: "0711"}
      ignore_errors: true
      register: r
    - *show
    - name: remote contents
      copy: {src: "{{ out }}/t/", dest: "{{ out }}/r2", remote_src: true, local_follow: false}
      ignore_errors: true
      register: r
    - *show
    - name: remote contents again
      copy: {src: "{{ out }}/t/", dest: "{{ out }}/r2", remote_src: true, local_follow: false}
      ignore_errors: true
      register: r
    - *show
    - name: prepare
      shell: |
        cd out; echo x >r2/a; chmod 600 r2/a; rm t/sub/up t/dangling; chmod 755 r2/sub
      args: {chdir: "{{ playbook_dir }}"}
    - name: remote repair
      copy: {src: "{{ out }}/t/", dest: "{{ out }}/r2", remote_src: true}
      ignore_errors: true
      register: r
    - *show
    - name: remote, links followed
      copy: {src: "{{ out }}/t/", dest: "{{ out }}/r3", remote_src: true, local_follow: true}
      ignore_errors: true
      register: r
    - *show
    - name: remote in check mode
      copy: {src: "{{ out }}/t/", dest: "{{ out }}/never", remote_src: true}
      check_mode: true
      ignore_errors: true
      register: r
    - *show
