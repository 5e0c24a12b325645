- shell: cd {{ dir }}; mkdir -p from/sub; echo a >from/a; echo b >from/sub/b; ln -s a from/link; touch -hd 2020-01-01 from from/* from/sub/b
- { synchronize: &all { src: '{{ dir }}/from/', dest: '{{ dir }}/to' }, check_mode: true, vars: { unstable: [cmd] } }
- synchronize: *all
  vars: { unstable: [cmd] }
- synchronize: *all
  vars: { unstable: [cmd] }
- shell: cd {{ dir }}; touch to/extra to/kept.log; echo x >to/a; touch -d 2020-01-01 to to/a
- synchronize: *all
  vars: { unstable: [cmd] }
- synchronize: { <<: *all, checksum: true, delete: true, rsync_opts: ['--exclude=*.log'] }
  vars: { unstable: [cmd] }
- synchronize: { src: '{{ dir }}/from', dest: '{{ dir }}/plain', archive: false, recursive: true, copy_links: true, compress: false }
  vars: { unstable: [cmd] }
- synchronize: { src: '{{ dir }}/from/a', dest: '{{ dir }}/one file', mode: pull, times: false, owner: false, partial: true, rsync_timeout: 9 }
  vars: { unstable: [cmd] }
- synchronize: { <<: *all, dest: '{{ dir }}/linked', link_dest: ['{{ dir }}/to'], delay_updates: false }
  vars: { unstable: [cmd, msg] }
- synchronize: { <<: *all, dest: '{{ dir }}/linked', link_dest: ['{{ dir }}/to'], delay_updates: false }
  vars: { unstable: [cmd, msg] }
- { synchronize: { <<: *all, src: '{{ dir }}/none' }, vars: { unstable: [cmd, msg] } }
- shell: cd {{ dir }}; find . -printf '%y %n %p\n' | grep -v ^d | LC_ALL=C sort
