- { get_url: { url: '{{ base }}/files/a.txt', dest: '{{ dir }}/a' }, check_mode: true, vars: &file { unstable: [src, uid, gid, owner, group] } }
- shell: ls -A {{ dir }}
- { get_url: { url: '{{ base }}/files/a.txt', dest: '{{ dir }}/a' }, vars: *file }
- { get_url: { url: '{{ base }}/files/a.txt', dest: '{{ dir }}/a' }, vars: *file }
- { get_url: { url: '{{ base }}/files/a.txt', dest: '{{ dir }}/a' }, check_mode: true, vars: *file }
- { get_url: { url: '{{ base }}/files/a.txt', dest: '{{ dir }}/a', mode: '0600' }, vars: *file }
- { get_url: { url: '{{ base }}/files/a.txt', dest: '{{ dir }}/a', force: true }, vars: *file }
- { get_url: { url: '{{ base }}/text', dest: '{{ dir }}/a', mode: '0640' }, vars: *file }
- { get_url: { url: '{{ base }}/text', dest: '{{ dir }}/a' }, vars: *file }
- get_url: { url: '{{ base }}/text?is=new', dest: '{{ dir }}/a', backup: true }
  vars: { unstable: [src, uid, gid, owner, group, backup_file] }
- get_url: &summed
    url: '{{ base }}/files/a.txt'
    dest: '{{ dir }}/a'
    checksum: sha256:5891B5B522D5DF086D0FF0B110FBD9D21BB4FC7163AF34D08286A2E846F6BE03
  vars: *file
- { get_url: *summed, vars: *file }
- { get_url: { <<: *summed, mode: '0644' }, vars: *file }
- { get_url: { <<: *summed, force: true }, vars: *file }
- { get_url: { <<: *summed, checksum: 'sha256:{{ base }}/sums' }, vars: { unstable: [uid, gid, owner, group] } }
- { get_url: { <<: *summed, checksum: 'sha256:{{ base }}/sums?as=./a.txt', dest: '{{ dir }}/b' }, vars: *file }
- { get_url: { <<: *summed, checksum: 'sha256:{{ base }}/sums?as=*a.txt', dest: '{{ dir }}/c' }, vars: *file }
- { get_url: { <<: *summed, checksum: 'md5:{{ base }}/text?is=b1946ac92492d2347c6235b4d2611184', dest: '{{ dir }}/d' }, vars: *file }
- { get_url: { <<: *summed, checksum: 'md5:{{ base }}/text?is=MD5+(a.txt)+=+b1946ac92492d2347c6235b4d2611184'}, vars: *file }
- { get_url: { <<: *summed, checksum: 'sha256:{{ base }}/sums?as=b.txt' } }
- { get_url: { <<: *summed, checksum: 'sha256:xyz' }, vars: { unstable: [uid, gid, owner, group, checksum_dest, checksum_src, dest, url, mode, size, state] } }
- { get_url: { <<: *summed, checksum: 'abc' }, vars: { unstable: [uid, gid, owner, group, checksum_dest, checksum_src, dest, url, mode, size, state] } }
- { get_url: { <<: *summed, url: '{{ base }}/text?is=evil', checksum: 'sha1:00' }, vars: &worded { unstable: [src, uid, gid, owner, group, msg, response] } }
- { get_url: { url: '{{ base }}/cut', dest: '{{ dir }}/a' }, vars: *worded }
- { get_url: { url: '{{ base }}/missing', dest: '{{ dir }}/a' }, vars: *file }
- { get_url: { url: '{{ base }}/missing', dest: '{{ dir }}/e' }, check_mode: true }
- { get_url: { url: '{{ base }}/text', dest: '{{ dir }}/no/folder' }, vars: *file }
- { get_url: { url: '{{ base }}/text', dest: '{{ dir }}/e', tmp_dest: '{{ dir }}/none' }, vars: { unstable: [msg] } }
- { get_url: { url: '{{ base }}/text', dest: '{{ dir }}/e', tmp_dest: '{{ dir }}' }, vars: *file }
- { get_url: { url: 'nonsense', dest: '{{ dir }}/f' } }
- { get_url: { url: '{{ base }}/files/a%20b.txt?x=1', dest: '{{ dir }}' }, vars: *file }
- { get_url: { url: '{{ base }}/files/a%20b.txt?x=1', dest: '{{ dir }}' }, vars: { unstable: [src, uid, gid, owner, group], round_trips: 3 } }
- { get_url: { url: '{{ base }}/', dest: '{{ dir }}/' }, vars: *file }
- { get_url: { url: '{{ base }}/redirect/302?to=/files/moved', dest: '{{ dir }}' }, vars: *file }
- { get_url: { url: '{{ base }}/text?Content-Disposition=attachment;filename=%22../named%22', dest: '{{ dir }}' }, vars: *file }
- { get_url: { url: 'file://{{ dir }}/a', dest: '{{ dir }}/local' }, vars: *file }
- { get_url: { url: 'file://{{ dir }}/a', dest: '{{ dir }}/local' }, vars: *file }
- { get_url: { url: '{{ base }}/gzip', dest: '{{ dir }}/plain' }, vars: { unstable: [src, uid, gid, owner, group, msg] } }
- { get_url: { url: '{{ base }}/basic', dest: '{{ dir }}/basic', username: ann, password: 's3"cr et' }, vars: *file }
- { get_url: { url: '{{ base }}/echo', dest: '{{ dir }}/echo', force: true, headers: { X-Token: 'a "b" \c' } }, vars: *file }
- { get_url: { url: '{{ secure }}/text', dest: '{{ dir }}/tls' }, vars: *worded }
- { get_url: { url: '{{ secure }}/text', dest: '{{ dir }}/tls', validate_certs: false }, vars: *file }
- shell: cd {{ dir }}; cat a a.*~ plain echo; rm a.*~; LC_ALL=C ls -A
