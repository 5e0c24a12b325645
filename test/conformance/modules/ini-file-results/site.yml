# ini_file: messages, values, sections and missing files.
- hosts: h1
  gather_facts: false
  vars:
    out: "{{ playbook_dir }}/out"
    # These depend on who runs the case, or on the run.
    unstable: [uid, gid, owner, group, size, src, diff, exception, warnings, deprecations, backup_file, md5sum]
  tasks:
    - name: prepare
      shell: |
        cd out; printf 'top=1\n[a]\nx = 1\n;y = 2\n\n[b]\nx=1\nx=2' >f
      args: {chdir: "{{ playbook_dir }}"}
    - name: changed
      community.general.ini_file: {path: "{{ out }}/f", section: a, option: x, value: 2}
      register: r
    - &show
      debug: {msg: "{{ r | dict2items | rejectattr('key', 'in', unstable) | items2dict }}"}
    - name: the same
      community.general.ini_file: {path: "{{ out }}/f", section: a, option: x, value: 2}
      register: r
    - *show
    - name: commented
      community.general.ini_file: {path: "{{ out }}/f", section: a, option: y, value: 3}
      register: r
    - *show
    - name: added
      community.general.ini_file: {path: "{{ out }}/f", section: a, option: z, values: [1, 2], no_extra_spaces: true}
      register: r
    - *show
    - name: no section
      community.general.ini_file: {path: "{{ out }}/f", option: top, value: 1}
      register: r
    - *show
    - name: new section
      community.general.ini_file: {path: "{{ out }}/f", section: c, option: k, allow_no_value: true}
      register: r
    - *show
    - name: only a section
      community.general.ini_file: {path: "{{ out }}/f", section: d}
      ignore_errors: true
      register: r
    - *show
    - name: no value
      community.general.ini_file: {path: "{{ out }}/f", section: d, option: k}
      ignore_errors: true
      register: r
    - *show
    - name: one value removed
      community.general.ini_file: {path: "{{ out }}/f", section: b, option: x, value: 1, state: absent, exclusive: false}
      register: r
    - *show
    - name: section removed
      community.general.ini_file: {path: "{{ out }}/f", section: c, state: absent}
      register: r
    - *show
    - name: created
      community.general.ini_file: {path: "{{ out }}/p/new", section: s, option: k, value: v, mode: "0600"}
      register: r
    - *show
    - name: not created
      community.general.ini_file: {path: "{{ out }}/no", section: s, option: k, value: v, create: false}
      ignore_errors: true
      register: r
    - *show
    - name: missing and absent
      community.general.ini_file: {path: "{{ out }}/no", section: s, state: absent}
      ignore_errors: true
      register: r
    - *show
