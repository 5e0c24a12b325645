# vars, when and tags of an imported playbook reach its plays.
- import_playbook: sub/one.yml
  vars: {x: given}
  tags: t
- import_playbook: "{{ 'sub' }}/one.yml"
  when: inventory_hostname == 'h2'
- ansible.builtin.import_playbook: sub/two.yml
  name: named
  vars: {x: outer}
