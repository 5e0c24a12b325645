# printed.txt is what `ansible-playbook -i inventory --diff site.yml` of ansible-core 2.20.3 prints, with <case> for the folder.
- hosts: h1
  gather_facts: false
  tasks:
    - file: {path: "{{ playbook_dir }}/out", state: directory, mode: "0750"}
    - copy: {content: "one\ntwo\n", dest: "{{ playbook_dir }}/out/f"}
    - copy: {content: "one\nthree", dest: "{{ playbook_dir }}/out/f"}
    - copy: {content: "one\nthree", dest: "{{ playbook_dir }}/out/f", mode: "0600"}
    - copy: {src: inventory, dest: "{{ playbook_dir }}/out/f"}
      check_mode: true
    - copy: {content: "a\0b", dest: "{{ playbook_dir }}/out/binary"}
    - copy: {content: "{{ 'x' * 200000 }}", dest: "{{ playbook_dir }}/out/binary"}
    - lineinfile: {path: "{{ playbook_dir }}/out/f", line: four, mode: "0640"}
    - blockinfile: {path: "{{ playbook_dir }}/out/f", block: five, insertbefore: BOF}
    - replace: {path: "{{ playbook_dir }}/out/f", regexp: ^f, replace: F}
    - file: {path: "{{ playbook_dir }}/out/link", src: f, state: link}
    - file: {path: "{{ playbook_dir }}/out/link", src: binary, state: link}
    - file: {path: "{{ playbook_dir }}/out/link", state: absent}
    - file: {path: "{{ playbook_dir }}/out/binary", state: absent}
    - file: {path: "{{ playbook_dir }}/out/up", src: .., state: link, follow: false}
    - file: {path: "{{ playbook_dir }}/out", state: absent}
