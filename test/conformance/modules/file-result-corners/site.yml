# Result keys that depend on diff mode, check mode and links; a copy onto a named pipe or below a file.
- hosts: h1
  gather_facts: false
  vars: { d: '{{ playbook_dir }}/out' }
  tasks:
    - shell: mkdir -p {{ d }} && cd {{ d }} && mkfifo -m 640 pipe && ln -s pipe link
    - copy: { content: "x\n", dest: '{{ d }}/pipe', checksum: '' }
    - file: { path: '{{ d }}/link', follow: false }
      register: link
    - lineinfile: { path: '{{ d }}/new', line: x, create: true }
      check_mode: true
      register: line
    - copy: { content: x, dest: '{{ d }}/pipe/x' }
      ignore_errors: true
      register: below
    - file: { path: '{{ d }}/link', state: absent }
      diff: true
      register: gone
    - copy: { content: old, dest: '{{ d }}/replaced', mode: '0604' }
    - copy: { src: '{{ d }}/pipe', dest: '{{ d }}/replaced', remote_src: true }
    - debug:
        msg: "{{ ['diff' in link, link.src, line.diff is mapping, 'Not a directory' in below.msg, 'diff' in gone] }}"
