# stat, slurp, find, fetch and tempfile: the keys of their results, and their failures.
- hosts: h1
  gather_facts: false
  vars:
    out: "{{ playbook_dir }}/out"
    # These depend on who runs the case, or on the run.
    unstable: [uid, gid, owner, group, size, src, diff, exception, warnings, deprecations, backup_file, md5sum]
  tasks:
    - name: prepare
      shell: |
        cd out; mkdir -p d/sub/deep d/.hid; echo hello >d/f; chmod 4751 d/f; touch d/empty d/sub/g d/sub/deep/h d/.hid/i; ln -s f d/l; ln -s gone d/dangling; ln -s sub d/dl; touch -d 2001-01-01 d/empty
      args: {chdir: "{{ playbook_dir }}"}
    - name: stat a file
      stat: {path: "{{ out }}/d/f"}
      register: r
    - debug: {msg: "{{ r.stat | dict2items | rejectattr('key', 'search', 'time$|id$|name$|^(inode|dev|block|version|attr|disk)') | items2dict }}"}
    - name: stat keys
      stat: {path: "{{ out }}/d/l"}
      register: r
    - debug: {msg: "{{ r.stat | sort }}"}
    - name: stat a directory
      stat: {path: "{{ out }}/d/sub"}
      register: r
    - debug: {msg: "{{ [r.stat.mimetype, r.stat.charset, r.stat.device_type] }}"}
    - name: stat a dangling link
      stat: {path: "{{ out }}/d/dangling"}
      register: r
    - debug: {msg: "{{ [r.stat.lnk_source, r.stat.readable, r.stat.mimetype] }}"}
    - name: stat a dangling link, followed
      stat: {path: "{{ out }}/d/dangling", follow: true}
      register: r
    - &show
      debug: {msg: "{{ r | dict2items | rejectattr('key', 'in', unstable) | items2dict }}"}
    - name: stat a followed link
      stat: {path: "{{ out }}/d/l", follow: true, get_attributes: false, get_selinux_context: true}
      ignore_errors: true
      register: r
    - debug: {msg: "{{ [r.stat.mimetype, r.stat.path, r.stat | sort] }}"}
    - name: stat below a file
      stat: {path: "{{ out }}/d/f/x"}
      ignore_errors: true
      register: r
    - *show
    - name: slurp missing
      slurp: {src: "{{ out }}/no"}
      ignore_errors: true
      register: r
    - *show
    - name: slurp a directory
      slurp: {src: "{{ out }}/d"}
      ignore_errors: true
      register: r
    - *show
    - name: find keys
      find: {paths: "{{ out }}/d", patterns: f, get_checksum: true}
      register: r
    - debug: {msg: "{{ [r | sort, r.files[0] | sort, r.files[0].mode, r.examined, r.msg] }}"}
    - name: find any
      find: {paths: "{{ out }}/d/", file_type: any, recurse: true}
      register: r
    - debug: {msg: "{{ [r.examined, r.files | map(attribute='path') | sort] }}"}
    - name: find links
      find: {paths: "{{ out }}/d", file_type: link}
      register: r
    - debug: {msg: "{{ [r.examined, r.files | map(attribute='path') | sort] }}"}
    - name: find following
      find: {paths: "{{ out }}/d", follow: true, recurse: true, depth: 2}
      register: r
    - debug: {msg: "{{ [r.examined, r.files | map(attribute='path') | sort] }}"}
    - name: find directories following
      find: {paths: "{{ out }}/d", follow: true, file_type: directory}
      register: r
    - debug: {msg: "{{ [r.examined, r.files | map(attribute='path') | sort] }}"}
    - name: find by age
      find: {paths: "{{ out }}/d", age: 2w}
      register: r
    - debug: {msg: "{{ r.files | map(attribute='path') | sort }}"}
    - name: find by size of any
      find: {paths: "{{ out }}/d", size: "-1", file_type: any}
      register: r
    - debug: {msg: "{{ r.files | map(attribute='path') | sort }}"}
    - name: find by mode
      find: {paths: "{{ out }}/d", mode: "u=x,o=w", exact_mode: false}
      register: r
    - debug: {msg: "{{ r.files | map(attribute='path') | sort }}"}
    - name: find by exact mode
      find: {paths: "{{ out }}/d", mode: "u=rw,go=r"}
      register: r
    - debug: {msg: "{{ r.files | map(attribute='path') | sort }}"}
    - name: find with a limit
      find: {paths: "{{ out }}/d/sub", recurse: true, limit: 1}
      register: r
    - debug: {msg: "{{ [r.msg, r.files | map(attribute='path')] }}"}
    - name: find in a file
      find: {paths: ["{{ out }}/d/f", "{{ out }}/no"]}
      register: r
    - *show
    - name: find a bad age
      find: {paths: "{{ out }}/d", age: soon}
      ignore_errors: true
      register: r
    - *show
    - name: find a bad limit
      find: {paths: "{{ out }}/d", limit: 0}
      ignore_errors: true
      register: r
    - *show
    - name: fetch
      fetch: {src: "{{ out }}/d/f", dest: "{{ out }}/got", flat: true}
      register: r
    - debug: {msg: "{{ [r | sort, r.checksum, r.md5sum, r.dest, r.remote_checksum, r.remote_md5sum] }}"}
    - name: fetch again
      fetch: {src: "{{ out }}/d/f", dest: "{{ out }}/got", flat: true}
      register: r
    - debug: {msg: "{{ [r | sort, r.md5sum, r.file] }}"}
    - name: fetch a link
      fetch: {src: "{{ out }}/d/l", dest: out/flat/, flat: true}
      register: r
    - debug: {msg: "{{ r.dest }}"}
    - name: fetch in check mode
      fetch: {src: "{{ out }}/d/f", dest: "{{ out }}/never", flat: true}
      check_mode: true
      register: r
    - debug: {msg: "{{ [r.changed, r.skipped, r.msg] }}"}
    - name: fetch to a directory
      fetch: {src: "{{ out }}/d/f", dest: "{{ out }}/d", flat: true}
      ignore_errors: true
      register: r
    - *show
    - name: fetch a directory
      fetch: {src: "{{ out }}/d", dest: "{{ out }}/x", flat: true}
      ignore_errors: true
      register: r
    - *show
    - name: fetch a directory, tolerated
      fetch: {src: "{{ out }}/d", dest: "{{ out }}/x", flat: true, fail_on_missing: false}
      ignore_errors: true
      register: r
    - *show
    - name: fetch missing
      fetch: {src: "{{ out }}/no", dest: "{{ out }}/x", flat: true}
      ignore_errors: true
      register: r
    - *show
    - name: fetch missing, tolerated
      fetch: {src: "{{ out }}/no", dest: "{{ out }}/x", flat: true, fail_on_missing: false}
      ignore_errors: true
      register: r
    - *show
    - name: tempfile in check mode
      tempfile: {path: "{{ out }}"}
      check_mode: true
      register: r
    - *show
    - name: tempfile nowhere
      tempfile: {path: "{{ out }}/no"}
      ignore_errors: true
