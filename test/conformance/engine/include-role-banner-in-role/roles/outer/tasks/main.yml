- name: Named
  include_role: { name: inner }
- include_role: { name: inner }
- ansible.builtin.include_role: { name: inner }
- name: Skipped
  ansible.builtin.include_role: { name: inner }
  when: false
- name: Tasks
  include_tasks: more.yml
