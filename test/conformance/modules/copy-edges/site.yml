# copy: destinations of each kind, links, force, checksum, and the results.
- hosts: h1
  gather_facts: false
  vars:
    out: "{{ playbook_dir }}/out"
    # These depend on who runs the case, or on the run.
    unstable: [uid, gid, owner, group, size, src, diff, exception, warnings, deprecations, backup_file, md5sum]
  tasks:
    - name: prepare
      shell: |
        mkdir files; echo new >files/s.txt; printf 'a\0b' >files/binary; cd out; mkdir d; for f in old kept t1 t2 t3 h1; do echo old >$f; done
        echo new >same; chmod 640 old; ln -s t1 l1; ln -s t2 l2; ln -s same l3; ln -s same l4; ln -s gone l5; ln -s d dl; ln h1 h2
      args: {chdir: "{{ playbook_dir }}"}
    - name: new file
      copy: {src: s.txt, dest: "{{ out }}/new"}
      register: r
    - &show
      debug: {msg: "{{ r | dict2items | rejectattr('key', 'in', unstable) | items2dict }}"}
    - name: again
      copy: {src: s.txt, dest: "{{ out }}/new"}
      register: r
    - *show
    - name: only the mode
      copy: {src: s.txt, dest: "{{ out }}/new", mode: "0600"}
      register: r
    - *show
    - name: check mode, new
      copy: {src: s.txt, dest: "{{ out }}/never"}
      check_mode: true
      register: r
    - *show
    - name: check mode, the same
      copy: {src: s.txt, dest: "{{ out }}/new"}
      check_mode: true
      register: r
    - *show
    - name: check mode, only the mode
      copy: {src: s.txt, dest: "{{ out }}/new", mode: "0644"}
      check_mode: true
      register: r
    - *show
    - name: keeps the old mode
      copy: {src: s.txt, dest: "{{ out }}/old"}
      register: r
    - *show
    - name: not forced
      copy: {src: s.txt, dest: "{{ out }}/kept", force: false, mode: "0600"}
      register: r
    - *show
    - name: into a directory
      copy: {src: s.txt, dest: "{{ out }}/d"}
      register: r
    - *show
    - name: into a directory again
      copy: {src: s.txt, dest: "{{ out }}/d"}
      register: r
    - *show
    - name: into a link to a directory
      copy: {src: binary, dest: "{{ out }}/dl"}
      register: r
    - *show
    - name: makes directories for a slash
      copy: {src: s.txt, dest: "{{ out }}/x/y/", mode: "0600", directory_mode: "0750"}
      register: r
    - *show
    - name: no parent
      copy: {src: s.txt, dest: "{{ out }}/no/f"}
      ignore_errors: true
      register: r
    - *show
    - name: no parent in check mode
      copy: {src: s.txt, dest: "{{ out }}/no/f"}
      check_mode: true
      ignore_errors: true
      register: r
    - *show
    - name: replaces a link
      copy: {src: s.txt, dest: "{{ out }}/l1"}
      register: r
    - *show
    - name: follows a link
      copy: {src: s.txt, dest: "{{ out }}/l2", follow: true}
      register: r
    - *show
    - name: link to the same content
      copy: {src: s.txt, dest: "{{ out }}/l3"}
      register: r
    - *show
    - name: link to the same content, followed
      copy: {src: s.txt, dest: "{{ out }}/l4", follow: true}
      register: r
    - *show
    - name: dangling link, followed
      copy: {src: s.txt, dest: "{{ out }}/l5", follow: true}
      ignore_errors: true
      register: r
    - *show
    - name: breaks a hard link
      copy: {src: s.txt, dest: "{{ out }}/h1"}
      register: r
    - *show
    - name: content to a directory
      copy: {content: x, dest: "{{ out }}/d"}
      ignore_errors: true
    - name: content to a slash
      copy: {content: x, dest: "{{ out }}/d/"}
      ignore_errors: true
      register: r
    - *show
    - name: both
      copy: {content: x, src: s.txt, dest: "{{ out }}/both"}
      ignore_errors: true
      register: r
    - *show
    - name: neither
      copy: {dest: "{{ out }}/neither"}
      ignore_errors: true
      register: r
    - *show
    - name: missing source
      copy: {src: nope, dest: "{{ out }}/nope"}
      ignore_errors: true
    - name: empty content
      copy: {content: "", dest: "{{ out }}/empty"}
      register: r
    - *show
    - name: a dict
      copy: {content: {b: 1, a: [true, null, é]}, dest: "{{ out }}/dict"}
    - name: a list
      copy: {content: [1, two], dest: "{{ out }}/list"}
    - name: a number
      copy: {content: 1.50, dest: "{{ out }}/number"}
    - name: a boolean
      copy: {content: true, dest: "{{ out }}/boolean"}
    - name: content with preserve
      copy: {content: x, dest: "{{ out }}/preserved", mode: preserve}
      ignore_errors: true
      register: r
    - *show
    - name: wrong checksum
      copy: {src: s.txt, dest: "{{ out }}/summed", checksum: abc}
      ignore_errors: true
      register: r
    - *show
    - name: rejected
      copy: {content: x, dest: "{{ out }}/t3", validate: "sh -c 'echo no; echo bad >&2; exit 3' %s"}
      ignore_errors: true
      register: r
    - *show
    - name: validate without a place
      copy: {content: x, dest: "{{ out }}/t3", validate: "true"}
      ignore_errors: true
      register: r
    - *show
    - name: remote
      copy: {src: "{{ out }}/same", dest: "{{ out }}/r", remote_src: true}
      register: r
    - *show
    - name: remote again
      copy: {src: "{{ out }}/same", dest: "{{ out }}/r", remote_src: true}
      register: r
    - *show
    - name: remote, not forced
      copy: {src: "{{ out }}/kept", dest: "{{ out }}/r", remote_src: true, force: false}
      register: r
    - *show
    - name: remote in check mode
      copy: {src: "{{ out }}/kept", dest: "{{ out }}/r", remote_src: true}
      check_mode: true
      register: r
    - *show
    - name: remote, preserved
      copy: {src: "{{ out }}/old", dest: "{{ out }}/rp/", remote_src: true, mode: preserve}
      register: r
    - *show
    - name: remote, missing
      copy: {src: "{{ out }}/nope", dest: "{{ out }}/r", remote_src: true}
      ignore_errors: true
      register: r
    - *show
