- import_playbook: one.yml
  vars: {x: inner}
