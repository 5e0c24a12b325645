# Results of command and shell in the corners that playbooks assert on.
- hosts: h1
  gather_facts: false
  ignore_errors: true
  tasks:
    - {command: "", register: a}
    - {command: {argv: [echo, "a b", 1]}, register: b}
    - {command: {cmd: cat, stdin: "x", stdin_add_newline: false, strip_empty_ends: false}, register: c}
    - {command: echo hi chdir=/nonexistent, register: d}
    - {command: nonexistent-program, register: e}
    - {shell: "echo a; echo b >&2; exit 3", register: f}
    - {shell: "echo $0", args: {executable: /bin/bash}, register: g}
    - {command: touch out/x creates=out/*.keep, register: h}
    - {command: touch out/y removes=out/none, register: i, check_mode: true}
    - {command: touch out/z creates=out/z, register: j, check_mode: true}
    - shell: |
        echo "one \
        two"
          echo 'a=b  c'
        cat <<EOF
          x
        EOF
      register: k
    - {command: {cmd: echo, argv: [echo]}, register: l}
    - {raw: "echo raw; exit 2", register: m}
    - debug: {msg: "{{ lookup('vars', item) | dict2items | selectattr('key', 'in', ['rc', 'stdout', 'stderr', 'changed', 'failed', 'skipped', 'msg', 'cmd']) | items2dict }}"}
      loop: [a, b, c, f, g, h, i, j, k, l, m]
