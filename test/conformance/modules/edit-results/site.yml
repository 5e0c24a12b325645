# lineinfile, blockinfile and replace: messages, missing files, links and encodings.
- hosts: h1
  gather_facts: false
  vars:
    out: "{{ playbook_dir }}/out"
    # These depend on who runs the case, or on the run.
    unstable: [uid, gid, owner, group, size, src, diff, exception, warnings, deprecations, backup_file, md5sum]
  tasks:
    - name: prepare
      shell: |
        cd out; printf 'a\nb\nb\n' >f; mkdir d; echo a >target; ln -s target link; printf 'caf\351\n' >latin; cp latin latin2; cp latin latin3; cp latin latin4
      args: {chdir: "{{ playbook_dir }}"}
    - name: added
      lineinfile: {path: "{{ out }}/f", line: c}
      register: r
    - &show
      debug: {msg: "{{ r | dict2items | rejectattr('key', 'in', unstable) | items2dict }}"}
    - name: there
      lineinfile: {path: "{{ out }}/f", line: c}
      register: r
    - *show
    - name: only the mode
      lineinfile: {path: "{{ out }}/f", line: c, mode: "0600"}
      register: r
    - *show
    - name: replaced, with a mode
      lineinfile: {path: "{{ out }}/f", regexp: ^c, line: d, mode: "0640"}
      register: r
    - *show
    - name: removed
      lineinfile: {path: "{{ out }}/f", line: b, state: absent}
      register: r
    - *show
    - name: none to remove
      lineinfile: {path: "{{ out }}/f", line: b, state: absent}
      register: r
    - *show
    - name: missing
      lineinfile: {path: "{{ out }}/no", line: b}
      ignore_errors: true
      register: r
    - *show
    - name: missing and absent
      lineinfile: {path: "{{ out }}/no", line: b, state: absent}
      register: r
    - *show
    - name: created
      lineinfile: {path: "{{ out }}/p/q/new", line: b, create: true, mode: "0600"}
      register: r
    - *show
    - name: created in check mode
      lineinfile: {path: "{{ out }}/never", line: b, create: true, mode: "0600"}
      check_mode: true
      register: r
    - *show
    - name: created without a match
      lineinfile: {path: "{{ out }}/unmatched", regexp: x, line: b, backrefs: true, create: true}
      ignore_errors: true
      register: r
    - *show
    - name: a directory
      lineinfile: {path: "{{ out }}/d", line: b}
      ignore_errors: true
      register: r
    - *show
    - name: no line
      lineinfile: {path: "{{ out }}/f"}
      ignore_errors: true
      register: r
    - *show
    - name: nothing to remove
      lineinfile: {path: "{{ out }}/f", state: absent}
      ignore_errors: true
      register: r
    - *show
    - name: backrefs alone
      lineinfile: {path: "{{ out }}/f", line: x, backrefs: true}
      ignore_errors: true
      register: r
    - *show
    - name: both anchors
      lineinfile: {path: "{{ out }}/f", line: x, insertafter: a, insertbefore: a}
      ignore_errors: true
      register: r
    - *show
    - name: through a link
      lineinfile: {path: "{{ out }}/link", line: b, mode: "0600"}
      register: r
    - *show
    - name: rejected
      lineinfile: {path: "{{ out }}/f", line: x, validate: "sh -c 'echo bad >&2; exit 3' %s"}
      ignore_errors: true
      register: r
    - *show
    - name: encoded
      lineinfile: {path: "{{ out }}/latin2", regexp: é, line: thé, encoding: latin-1}
      ignore_errors: true
      register: r
    - *show
    - name: block inserted
      blockinfile: {path: "{{ out }}/f", block: x}
      register: r
    - *show
    - name: block there
      blockinfile: {path: "{{ out }}/f", block: x}
      register: r
    - *show
    - name: block mode
      blockinfile: {path: "{{ out }}/f", block: x, mode: "0600"}
      register: r
    - *show
    - name: block removed
      blockinfile: {path: "{{ out }}/f"}
      register: r
    - *show
    - name: block file created
      blockinfile: {path: "{{ out }}/r/s/new", block: x, create: true}
      register: r
    - *show
    - name: block file missing
      blockinfile: {path: "{{ out }}/no", block: x}
      ignore_errors: true
      register: r
    - *show
    - name: block file missing and absent
      blockinfile: {path: "{{ out }}/no", state: absent}
      ignore_errors: true
      register: r
    - *show
    - name: block file created and absent
      blockinfile: {path: "{{ out }}/no2", state: absent, create: true}
      ignore_errors: true
      register: r
    - *show
    - name: block file created empty
      blockinfile: {path: "{{ out }}/no3", create: true}
      ignore_errors: true
      register: r
    - *show
    - name: block in a directory
      blockinfile: {path: "{{ out }}/d", block: x}
      ignore_errors: true
      register: r
    - *show
    - name: replacements
      replace: {path: "{{ out }}/f", regexp: '[ad]', replace: z}
      register: r
    - *show
    - name: no replacement
      replace: {path: "{{ out }}/f", regexp: z, replace: z}
      register: r
    - *show
    - name: replace mode
      replace: {path: "{{ out }}/f", regexp: z, replace: y, mode: "0644"}
      register: r
    - *show
    - name: no section
      replace: {path: "{{ out }}/f", regexp: y, after: nope, before: never, mode: "0600"}
      register: r
    - *show
    - name: replace missing
      replace: {path: "{{ out }}/no", regexp: z}
      ignore_errors: true
      register: r
    - *show
    - name: replace a directory
      replace: {path: "{{ out }}/d", regexp: z}
      ignore_errors: true
      register: r
    - *show
    - name: bad group
      replace: {path: "{{ out }}/f", regexp: y, replace: '\3'}
      ignore_errors: true
    - name: look
      shell: |
        od -An -tx1 latin latin2 latin3 latin4
      args: {chdir: "{{ out }}"}
      register: looked
    - debug: {var: looked.stdout_lines}
