# include_vars of folders, with names, depth, patterns and merging.
- hosts: h1
  gather_facts: false
  tasks:
    - {include_vars: {dir: all, name: one}, register: r}
    - include_vars: {dir: all, depth: 1, name: two, ignore_files: [b.yml]}
    - include_vars: {dir: all, files_matching: "^a", name: three}
    - {include_vars: {dir: odd}, ignore_errors: true}
    - include_vars: {dir: odd, ignore_unknown_extensions: true, name: four}
    - include_vars: {dir: odd, extensions: [txt, ""], name: five, ignore_unknown_extensions: true}
    - include_vars: all/a.yml
    - include_vars: {file: all/b.yml, hash_behaviour: merge}
    - include_vars: file=all/b.yml name=six
    - {include_vars: missing.yml, ignore_errors: true, register: m}
    - {include_vars: {file: all/a.yml, dir: all}, ignore_errors: true}
    - {include_vars: list.yml, ignore_errors: true}
    - debug: {msg: "{{ [one, two, three, four, five, six, d, r.ansible_included_var_files | map('basename'), m.ansible_facts, m.ansible_included_var_files] }}"}
