# unarchive: each kind of archive, repairs, attributes, selections, and the results.
- hosts: h1
  gather_facts: false
  vars:
    out: "{{ playbook_dir }}/out"
    # These depend on who runs the case, or on the run.
    unstable: [uid, gid, owner, group, size, src, diff, exception, warnings, deprecations, backup_file, md5sum]
  tasks:
    - name: prepare
      shell: |
        mkdir -p s/app/bin; echo r >s/app/readme; echo x >s/app/bin/run; chmod 750 s/app/bin/run; ln -s readme s/app/link; touch -d 2020-01-01 s/app/readme s/app/bin/run
        tar cf a.tar -C s app; tar cjf a.bz2 -C s app; tar cJf a.xz -C s app; (cd s; zip -qry ../a.zip app); echo text >plain; gzip -k plain
        cd out; mkdir tar bz2 xz zip moded zmoded only zonly newer
      args: {chdir: "{{ playbook_dir }}"}
      # BusyBox cannot make these archives.
      environment: {PATH: "/usr/local/bin:/usr/bin:/bin"}
    - name: tar
      unarchive: {src: a.tar, dest: "{{ out }}/tar"}
      register: r
    - debug: {msg: "{{ [r | sort, r.handler, r.dest] }}"}
    - name: tar again
      unarchive: {src: a.tar, dest: "{{ out }}/tar"}
      register: r
    - debug: {msg: "{{ r | sort }}"}
    - name: bzip2
      unarchive: {src: a.bz2, dest: "{{ out }}/bz2"}
      register: r
    - debug: {msg: "{{ r.handler }}"}
    - name: xz
      unarchive: {src: a.xz, dest: "{{ out }}/xz", list_files: true, exclude: ["*/run"]}
      register: r
    - debug: {msg: "{{ [r.handler, r.files | sort] }}"}
    - name: zip
      unarchive: {src: a.zip, dest: "{{ out }}/zip", list_files: true}
      register: r
    - debug: {msg: "{{ [r.handler, r.files | sort] }}"}
    - name: zip again
      unarchive: {src: a.zip, dest: "{{ out }}/zip"}
    - name: prepare
      shell: |
        cd out; echo R >tar/app/readme; echo R >zip/app/readme; chmod 700 bz2/app/readme; touch xz/app/readme; mkdir newer/app; echo mine >newer/app/readme
      args: {chdir: "{{ playbook_dir }}"}
    - name: tar after an edit
      unarchive: {src: a.tar, dest: "{{ out }}/tar"}
    - name: zip after an edit
      unarchive: {src: a.zip, dest: "{{ out }}/zip"}
    - name: after a chmod
      unarchive: {src: a.bz2, dest: "{{ out }}/bz2"}
    - name: after a touch
      unarchive: {src: a.xz, dest: "{{ out }}/xz", exclude: ["*/run"]}
    - name: with a mode
      unarchive: {src: a.tar, dest: "{{ out }}/moded", mode: "u+rwX,go="}
    - name: with a mode again
      unarchive: {src: a.tar, dest: "{{ out }}/moded", mode: "u+rwX,go="}
    - name: zip with a mode
      unarchive: {src: a.zip, dest: "{{ out }}/zmoded", mode: "0700"}
    - name: zip with a mode again
      unarchive: {src: a.zip, dest: "{{ out }}/zmoded", mode: "0700"}
    - name: include
      unarchive: {src: a.tar, dest: "{{ out }}/only", include: [app/bin], list_files: true}
      ignore_errors: true
      register: r
    - debug: {msg: "{{ r.files | sort }}"}
    - name: zip include
      unarchive: {src: a.zip, dest: "{{ out }}/zonly", include: ["app/bin/*"], list_files: true}
      ignore_errors: true
      register: r
    - debug: {msg: "{{ r.files | sort }}"}
    - name: keep newer
      unarchive: {src: a.tar, dest: "{{ out }}/newer", keep_newer: true}
      ignore_errors: true
    - name: tar in check mode
      unarchive: {src: a.tar, dest: "{{ out }}"}
      check_mode: true
      ignore_errors: true
      register: r
    - debug: {msg: "{{ [r.changed, r.skipped | default(false), r.msg | default('')] }}"}
    - name: zip in check mode
      unarchive: {src: a.zip, dest: "{{ out }}"}
      check_mode: true
      ignore_errors: true
      register: r
    - debug: {msg: "{{ [r.changed, r.skipped | default(false), r.msg | default('')] }}"}
    - name: creates
      unarchive: {src: a.tar, dest: "{{ out }}/tar", creates: "{{ out }}/tar/app"}
      register: r
    - debug: {msg: "{{ [r.changed, r.skipped, r.msg] }}"}
    - name: no archive
      unarchive: {src: plain, dest: "{{ out }}/tar"}
      ignore_errors: true
    - name: only compressed
      unarchive: {src: plain.gz, dest: "{{ out }}/tar"}
      ignore_errors: true
    - name: missing on the host
      unarchive: {src: "{{ out }}/no", dest: "{{ out }}/tar", remote_src: true}
      ignore_errors: true
      register: r
    - &show
      debug: {msg: "{{ r | dict2items | rejectattr('key', 'in', unstable) | items2dict }}"}
    - name: no destination
      unarchive: {src: a.tar, dest: "{{ out }}/no"}
      ignore_errors: true
      register: r
    - *show
