# file: each state against a path of another kind, and the results.
- hosts: h1
  gather_facts: false
  vars:
    out: "{{ playbook_dir }}/out"
    # These depend on who runs the case, or on the run.
    unstable: [uid, gid, owner, group, size, src, diff, exception, warnings, deprecations, backup_file, md5sum]
  tasks:
    - name: prepare
      shell: |
        cd out; echo a >f; mkdir d empty full; touch full/x; ln -s d dl; ln -s f fl; ln -s nowhere dangling
      args: {chdir: "{{ playbook_dir }}"}
    - name: no state, missing
      file: {path: "{{ out }}/missing"}
      ignore_errors: true
      register: r
    - &show
      debug: {msg: "{{ r | dict2items | rejectattr('key', 'in', unstable) | items2dict }}"}
    - name: no state, missing, recurse
      file: {path: "{{ out }}/made", recurse: true}
      register: r
    - *show
    - name: no state, directory
      file: {path: "{{ out }}/d", mode: "0700"}
      register: r
    - *show
    - name: state file on a directory
      file: {path: "{{ out }}/d", state: file}
      ignore_errors: true
      register: r
    - *show
    - name: state file on a link
      file: {path: "{{ out }}/fl", state: file, mode: "0640"}
      register: r
    - *show
    - name: state file on a link, not followed
      file: {path: "{{ out }}/fl", state: file, follow: false}
      ignore_errors: true
      register: r
    - *show
    - name: no state on a link, not followed
      file: {path: "{{ out }}/fl", follow: false, mode: "0600"}
      ignore_errors: true
      register: r
    - *show
    - name: no state on a link to a directory
      file: {path: "{{ out }}/dl", mode: "0750"}
      ignore_errors: true
      register: r
    - *show
    - name: no state on a dangling link
      file: {path: "{{ out }}/dangling"}
      ignore_errors: true
      register: r
    - *show
    - name: directory on a file
      file: {path: "{{ out }}/f", state: directory}
      ignore_errors: true
      register: r
    - *show
    - name: directory on a link
      file: {path: "{{ out }}/dl", state: directory, mode: "0711"}
      register: r
    - *show
    - name: directory on a link, not followed
      file: {path: "{{ out }}/dl", state: directory, follow: false}
      ignore_errors: true
      register: r
    - *show
    - name: directory through a dangling link
      file: {path: "{{ out }}/dangling", state: directory}
      ignore_errors: true
      register: r
    - *show
    - name: directory below a file
      file: {path: "{{ out }}/f/sub", state: directory}
      ignore_errors: true
    - name: parents take the mode
      file: {path: "{{ out }}/p/q/r/", state: directory, mode: "g+s,o="}
      register: r
    - *show
    - name: directory in check mode
      file: {path: "{{ out }}/never/x", state: directory, mode: "0700"}
      check_mode: true
      register: r
    - *show
    - name: mode in check mode
      file: {path: "{{ out }}/f", mode: "0600"}
      check_mode: true
      register: r
    - *show
    - name: recurse on a file
      file: {path: "{{ out }}/f", recurse: true}
      ignore_errors: true
      register: r
    - *show
    - name: src without a link
      file: {path: "{{ out }}/f", src: x, state: file}
      ignore_errors: true
      register: r
    - *show
    - name: absent
      file: {path: "{{ out }}/full", state: absent}
      register: r
    - *show
    - name: absent again
      file: {path: "{{ out }}/full", state: absent}
      register: r
    - *show
    - name: absent in check mode
      file: {path: "{{ out }}/f", state: absent}
      check_mode: true
      register: r
    - *show
    - name: absent link with a slash
      file: {path: "{{ out }}/dl/", state: absent}
      ignore_errors: true
    - name: unknown owner
      file: {path: "{{ out }}/f", owner: no-such-user}
      ignore_errors: true
      register: r
    - *show
    - name: unknown group
      file: {path: "{{ out }}/f", group: no-such-group}
      ignore_errors: true
      register: r
    - *show
    - name: unknown owner in check mode
      file: {path: "{{ out }}/f", owner: no-such-user}
      check_mode: true
      ignore_errors: true
      register: r
    - *show
    - name: directory with an unknown owner
      file: {path: "{{ out }}/orphan", state: directory, owner: no-such-user}
      ignore_errors: true
    - name: bad mode
      file: {path: "{{ out }}/f", mode: "u+q"}
      ignore_errors: true
      register: r
    - *show
    - name: empty mode
      file: {path: "{{ out }}/f", mode: ""}
      ignore_errors: true
      register: r
    - *show
    - name: mode preserve
      file: {path: "{{ out }}/f", mode: preserve}
      ignore_errors: true
    - name: touch
      file: {path: "{{ out }}/t", state: touch, mode: "u+x"}
      register: r
    - *show
    - name: touch in check mode
      file: {path: "{{ out }}/t2", state: touch}
      check_mode: true
      register: r
    - *show
    - name: touch and preserve
      file: {path: "{{ out }}/t", state: touch, access_time: preserve, modification_time: preserve}
      register: r
    - *show
    - name: touch a directory
      file: {path: "{{ out }}/d", state: touch}
      register: r
    - *show
    - name: touch without a parent
      file: {path: "{{ out }}/no/t", state: touch}
      ignore_errors: true
    - name: touch with an unknown owner
      file: {path: "{{ out }}/t3", state: touch, owner: no-such-user}
      ignore_errors: true
    - name: set a time
      file: {path: "{{ out }}/t", modification_time: "202001020304.05"}
      register: r
    - *show
    - name: same time
      file: {path: "{{ out }}/t", modification_time: "202001020304.05"}
      register: r
    - *show
    - name: time format
      file: {path: "{{ out }}/t", access_time: "2021-Mar-04 5:06", access_time_format: "%Y-%b-%d %H:%M"}
      register: r
    - *show
    - name: bad time
      file: {path: "{{ out }}/t", access_time: "yesterday"}
      ignore_errors: true
    - name: look
      shell: |
        stat -c '%X %Y' t
      args: {chdir: "{{ out }}"}
      register: looked
    - debug: {var: looked.stdout_lines}
