# file: symbolic and hard links against what is in their way, and the results.
- hosts: h1
  gather_facts: false
  vars:
    out: "{{ playbook_dir }}/out"
    # These depend on who runs the case, or on the run.
    unstable: [path, uid, gid, owner, group, size, src, diff, exception, warnings, deprecations, backup_file, md5sum]
  tasks:
    - name: prepare
      shell: |
        cd out; echo a >a; echo b >b; echo c >c; echo e >e; mkdir d empty full; touch full/x; ln -s a l; ln -s a l2; ln b b2
      args: {chdir: "{{ playbook_dir }}"}
    - name: new link with a mode
      file: {src: a, dest: "{{ out }}/new", state: link, mode: "0600"}
      register: r
    - &show
      debug: {msg: "{{ r | dict2items | rejectattr('key', 'in', unstable) | items2dict }}"}
    - name: same link
      file: {src: a, dest: "{{ out }}/new", state: link, mode: "0600"}
      register: r
    - *show
    - name: same link, other mode
      file: {src: a, dest: "{{ out }}/new", state: link, mode: "0640"}
      register: r
    - *show
    - name: mode is not for the link itself
      file: {src: a, dest: "{{ out }}/new", state: link, mode: "0600", follow: false}
      register: r
    - *show
    - name: link in check mode
      file: {src: a, dest: "{{ out }}/never", state: link}
      check_mode: true
      register: r
    - *show
    - name: retarget in check mode
      file: {src: b, dest: "{{ out }}/new", state: link}
      check_mode: true
      register: r
    - *show
    - name: missing source
      file: {src: gone, dest: "{{ out }}/x", state: link}
      ignore_errors: true
      register: r
    - *show
    - name: missing source in check mode
      file: {src: gone, dest: "{{ out }}/x", state: link}
      check_mode: true
      ignore_errors: true
      register: r
    - *show
    - name: missing source, forced
      file: {src: gone, dest: "{{ out }}/x", state: link, force: true, mode: "0600"}
      register: r
    - *show
    - name: missing source, same link
      file: {src: gone, dest: "{{ out }}/x", state: link}
      ignore_errors: true
      register: r
    - *show
    - name: no source, existing link
      file: {dest: "{{ out }}/l", state: link}
      ignore_errors: true
      register: r
    - *show
    - name: no source, nothing there
      file: {dest: "{{ out }}/nothing", state: link}
      ignore_errors: true
      register: r
    - *show
    - name: over an empty directory
      file: {src: "{{ out }}/a", dest: "{{ out }}/empty", state: link}
      ignore_errors: true
      register: r
    - *show
    - name: over an empty directory, forced
      file: {src: "{{ out }}/a", dest: "{{ out }}/empty", state: link, force: true}
      ignore_errors: true
      register: r
    - *show
    - name: over a full directory, forced
      file: {src: "{{ out }}/a", dest: "{{ out }}/full", state: link, force: true}
      ignore_errors: true
      register: r
    - *show
    - name: over a file
      file: {src: a, dest: "{{ out }}/c", state: link}
      ignore_errors: true
      register: r
    - *show
    - name: over a hard link
      file: {src: a, dest: "{{ out }}/b2", state: link}
      ignore_errors: true
      register: r
    - *show
    - name: link to a directory
      file: {src: d, dest: "{{ out }}/dl", state: link}
      register: r
    - *show
    - name: retarget a link to a directory
      file: {src: full, dest: "{{ out }}/dl", state: link}
      register: r
    - *show
    - name: no parent
      file: {src: "{{ out }}/a", dest: "{{ out }}/no/l", state: link}
      ignore_errors: true
    - name: source without a state
      file: {src: b, dest: "{{ out }}/l2"}
      ignore_errors: true
      register: r
    - *show
    - name: hard
      file: {src: "{{ out }}/a", dest: "{{ out }}/h", state: hard, mode: "0604"}
      register: r
    - *show
    - name: hard again
      file: {src: "{{ out }}/a", dest: "{{ out }}/h", state: hard}
      register: r
    - *show
    - name: hard with another source
      file: {src: "{{ out }}/e", dest: "{{ out }}/h", state: hard}
      ignore_errors: true
      register: r
    - *show
    - name: hard with another source, forced
      file: {src: "{{ out }}/e", dest: "{{ out }}/h", state: hard, force: true}
      register: r
    - *show
    - name: hard over a file
      file: {src: "{{ out }}/a", dest: "{{ out }}/c", state: hard}
      ignore_errors: true
      register: r
    - *show
    - name: hard over a link
      file: {src: "{{ out }}/a", dest: "{{ out }}/l", state: hard}
      ignore_errors: true
      register: r
    - *show
    - name: hard over a link, forced
      file: {src: "{{ out }}/a", dest: "{{ out }}/l", state: hard, force: true}
      ignore_errors: true
      register: r
    - *show
    - name: hard into a directory
      file: {src: "{{ out }}/a", dest: "{{ out }}/d", state: hard}
      ignore_errors: true
      register: r
    - *show
    - name: hard with a missing source
      file: {src: "{{ out }}/gone", dest: "{{ out }}/h2", state: hard}
      ignore_errors: true
      register: r
    - *show
    - name: hard without a source
      file: {dest: "{{ out }}/h3", state: hard}
      ignore_errors: true
      register: r
    - *show
    - name: hard with a relative source
      file: {src: out/a, dest: "{{ out }}/h4", state: hard}
      ignore_errors: true
      register: r
    - *show
    - name: no state on a hard link
      file: {path: "{{ out }}/b2", mode: "0600"}
      ignore_errors: true
      register: r
    - *show
    - name: state file on a hard link
      file: {path: "{{ out }}/b2", state: file}
      ignore_errors: true
      register: r
    - *show
