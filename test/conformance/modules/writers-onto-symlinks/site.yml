# Which modules replace a symlink and which write through it: where it leads to other content, to the same, and nowhere
- hosts: h1
  gather_facts: false
  vars:
    out: "{{ playbook_dir }}/out"
    kinds: [other, same, dangling]
  tasks:
    - shell: |
        cd out
        for writer in copy follow remote template assemble joined line block replace fetch touch; do
          echo old > $writer-other.real; echo new > $writer-same.real; chmod 644 $writer-*.real
          for kind in other same dangling; do ln -s $writer-$kind.real $writer-$kind; done
        done
    - copy: {content: "new\n", dest: "{{ out }}/copy-{{ item }}", mode: "0640"}
      loop: "{{ kinds }}"
    - copy: {content: "new\n", dest: "{{ out }}/follow-{{ item }}", mode: "0640", follow: true}
      loop: "{{ kinds }}"
    - copy: {src: "{{ playbook_dir }}/parts/new", dest: "{{ out }}/remote-{{ item }}", mode: "0640", remote_src: true}
      loop: "{{ kinds }}"
    - template: {src: parts/new, dest: "{{ out }}/template-{{ item }}", mode: "0640"}
      loop: "{{ kinds }}"
    - assemble: {src: "{{ playbook_dir }}/parts", dest: "{{ out }}/assemble-{{ item }}", mode: "0640"}
      loop: "{{ kinds }}"
    - assemble: {src: parts, dest: "{{ out }}/joined-{{ item }}", mode: "0640", remote_src: false}
      loop: "{{ kinds }}"
    - lineinfile: {line: new, path: "{{ out }}/line-{{ item }}", create: true}
      loop: "{{ kinds }}"
    - blockinfile: {block: new, path: "{{ out }}/block-{{ item }}", create: true}
      loop: "{{ kinds }}"
    - replace: {regexp: old, replace: new, path: "{{ out }}/replace-{{ item }}"}
      loop: [other, same]
    - fetch: {src: "{{ playbook_dir }}/parts/new", dest: "{{ out }}/fetch-{{ item }}", flat: true}
      loop: "{{ kinds }}"
    - file: {path: "{{ out }}/touch-{{ item }}", state: touch, mode: "0640"}
      loop: "{{ kinds }}"
