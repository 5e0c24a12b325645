- known_hosts: &first
    path: /tmp/known
    name: Example.org
    key: &one example.org ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIOMqqnkVzrm0SdG6UOoqKLsabgH5C9okWi0dh2l9GKJl
  check_mode: true
- known_hosts: *first
- known_hosts: *first
- { known_hosts: *first, check_mode: true }
- known_hosts: { path: /tmp/known, name: example.org, key: *one, hash_host: true }
  vars: { unstable: [diff] }
- known_hosts:
    path: /tmp/known
    host: example.org
    key: &curve example.org,192.0.2.1 ecdsa-sha2-nistp256 AAAAE2VjZHNhLXNoYTItbmlzdHAyNTYAAAAIbmlzdHAyNTYAAABBBEmKSENjQEezOmxkZMy7opKgwFB9nkt5YRrYMjNuG5N87uRgg6CLrbo5wAdT/y6v0mKV0U2w0WZ2YB/++Tpockg= note
  vars: { unstable: [diff, host] }
- known_hosts: { path: /tmp/known, name: 192.0.2.1, key: *curve }
- known_hosts:
    path: /tmp/known
    name: example.org
    key: &two example.org ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIAfuCHKVTjquxvt6CM6tdG4SLp1Btn/nOeHHE5UOzRdf
  vars: { unstable: [diff] }
- known_hosts: &authority
    path: /tmp/known
    name: a.example.net
    key: '@cert-authority *.example.net ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIAfuCHKVTjquxvt6CM6tdG4SLp1Btn/nOeHHE5UOzRdf'
- known_hosts: *authority
- known_hosts: { path: /tmp/known, name: other.org, key: *one }
- known_hosts: { path: /tmp/known, name: 'example.org,192.0.2.1', key: *curve }
- known_hosts: { path: /tmp/known, name: example.org }
- known_hosts: { path: /tmp/known, name: example.org, key: *one, state: absent }
- known_hosts: { path: /tmp/known, name: example.org, key: *two, state: absent }
- shell: cat /tmp/known; stat -c '%n %a' /tmp/known*
- { known_hosts: { path: /tmp/known, name: example.org, state: absent }, check_mode: true }
- known_hosts: { path: /tmp/known, name: example.org, state: absent }
- known_hosts: { path: /tmp/known, name: example.org, state: absent }
- shell: cat /tmp/known; stat -c '%n %a' /tmp/known*
- known_hosts: &hashed
    path: /tmp/hashed
    name: '[example.org]:2222'
    key: '[example.org]:2222 ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIOMqqnkVzrm0SdG6UOoqKLsabgH5C9okWi0dh2l9GKJl'
    hash_host: true
  vars: { unstable: [diff] }
- known_hosts: *hashed
- shell: cut -c 1-3 /tmp/hashed; ssh-keygen -F '[example.org]:2222' -f /tmp/hashed | head -n 1
- { known_hosts: { path: /tmp/hashed, name: '[example.org]:2222', state: absent }, vars: { unstable: [diff] } }
- known_hosts: { path: /tmp/none, name: example.org, state: absent }
- { known_hosts: { path: /tmp/no/such/folder, name: example.org, key: *one }, vars: { unstable: [msg] } }
- shell: mkdir -p /root/.ssh
- known_hosts: { name: example.org, key: *one }
- known_hosts: { name: example.org, key: *one }
  vars: { round_trips: 2 }
