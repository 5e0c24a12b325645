# get_url replaces a symlink unless what it leads to has the content, and never changes the file behind it
- hosts: h1
  gather_facts: false
  vars:
    out: "{{ playbook_dir }}/out"
    url: "file://{{ playbook_dir }}/new"
    kinds: [other, same, dangling]
  tasks:
    - shell: |
        cd out
        for writer in forced plain summed backup; do
          echo old > $writer-other.real; echo new > $writer-same.real; chmod 604 $writer-*.real
          for kind in other same dangling; do ln -s $writer-$kind.real $writer-$kind; done
        done
        mkdir folder; echo old > inside.real; ln -s ../inside.real folder/new; ln -s folder entry
    - get_url: {url: "{{ url }}", dest: "{{ out }}/forced-{{ item }}", force: true, mode: "0640"}
      loop: "{{ kinds }}"
      register: forced
    - get_url: {url: "{{ url }}", dest: "{{ out }}/plain-{{ item }}"}
      loop: "{{ kinds }}"
    - get_url:
        url: "{{ url }}"
        dest: "{{ out }}/summed-{{ item }}"
        checksum: "sha1:{{ lookup('file', 'new', rstrip=false) | hash('sha1') }}"
        mode: "0640"
      loop: "{{ kinds }}"
    - get_url: {url: "{{ url }}", dest: "{{ out }}/backup-other", force: true, backup: true}
      register: saved
    - command: mv {{ saved.backup_file }} {{ out }}/saved
    - get_url: {url: "{{ url }}", dest: "{{ out }}/entry"}
    - debug:
        msg: "{{ forced.results | map(attribute='state') }} {{ forced.results | map(attribute='mode') }}"
