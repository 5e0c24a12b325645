- name: vars
  include_vars: "{{ item }}"
  with_first_found: ["{{ absent }}.yml", Other.yml, Debian.yml]
  loop_control: {label: found}
- debug: {var: origin}
- name: templates
  template: {src: "{{ item }}", dest: "{{ playbook_dir }}/out/template", mode: "0644"}
  with_first_found:
    - files: ["{{ absent }}.yml", Debian.yml]
  loop_control: {label: found}
- name: files
  debug: {msg: "{{ lookup('file', item) }}"}
  with_first_found: Debian.yml
  loop_control: {label: found}
- name: paths
  debug: {msg: "{{ lookup('file', item) }}"}
  with_first_found: {files: Debian.yml, paths: [absent, ../vars]}
  loop_control: {label: found}
- name: skipped
  debug: {msg: "{{ item }}"}
  with_first_found:
    - {files: ["{{ absent }}"], skip: true}
- name: a lookup has no subfolder
  debug: {msg: "{{ q('first_found', 'Debian.yml', skip=true) | length }}"}
- name: fileglob
  debug: {msg: "{{ lookup('file', item) }}"}
  with_fileglob: "*.yml"
  loop_control: {label: found}
