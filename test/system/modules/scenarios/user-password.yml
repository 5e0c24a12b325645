- user: { name: ann, password: &first '$6$saltsalt$qFmFH.bQmmtXzyBY0s9v7Oicd2z4XSIecDzlB5KiA2/jctKu9YterLp8wwnSq.qc.eoxqOmSuNp2xS0ktL3nh/' }
- user: { name: ann, password: *first }
- user: { name: ann, password: &second '$1$saltsalt$qjXMvbEw8oaL.CzflDtaK/', update_password: on_create }
- shell: &show grep ^ann /etc/shadow | cut -d ':' -f 2,4-
- { user: { name: ann, password: *second }, check_mode: true }
- user: { name: ann, password: *second }
- user: { name: ann, password_lock: true }
- user: { name: ann, password_lock: true }
- user: { name: ann, password: *second }
- user: { name: ann, password: *second, password_lock: true }
- shell: *show
- user: { name: ann, password: *first, password_lock: true }
- shell: *show
- user: { name: ann, password: *second, password_lock: false }
- user: { name: ann, password_lock: false }
- shell: *show
- user: { name: ann, password_lock: true }
- user: { name: ann, password: *first }
- shell: *show
- user: { name: ann, password: '!' }
- user: { name: ann, password: '!' }
- user: { name: ann, password_lock: false }
- shell: *show
- user: { name: ann, password: '*' }
- user: { name: ann, password: '' }
- user: { name: ann, password: '' }
- shell: *show
- user: { name: ann, expires: 2529881062 }
- user: { name: ann, expires: 2529881063.5 }
- shell: *show
- user: { name: ann, expires: -1 }
- user: { name: ann, expires: -1 }
- user: { name: ann, expires: 0 }
- user: { name: ann, expires: 0 }
- shell: *show
- { user: { name: ann, password_expire_max: 30 }, check_mode: true }
- shell: *show
- user: { name: ann, password_expire_max: 40, password_expire_min: 0, password_expire_warn: 3 }
- user: { name: ann, password_expire_max: 40, password_expire_min: 0, password_expire_warn: 3 }
- user: { name: ann, password_expire_account_disable: 9 }
# Ansible reports this as a change in every run.
- user: { name: ann, password_expire_account_disable: 9 }
  vars: { unstable: [changed, stdout] }
- shell: *show
- user: { name: ann, password_expire_max: -1 }
- user: { name: ann, password_expire_max: -1 }
- user: { name: bob, password: *second, password_lock: true, expires: 2529881062, password_expire_min: 2, password_expire_account_disable: 0 }
- user: { name: cat, password_lock: true, expires: -1 }
- user: { name: dan, password: '' }
- shell: tail -n 4 /etc/shadow | cut -d ':' -f 1,2,4-
- user: { name: ann, generate_ssh_key: true, ssh_key_type: ed25519 }
  check_mode: true
- user: { name: ann, generate_ssh_key: true, ssh_key_type: ed25519 }
  vars: &key { unstable: [ssh_fingerprint, ssh_public_key, stdout] }
- user: { name: ann, generate_ssh_key: true, ssh_key_type: ed25519 }
  vars: *key
- shell: cd ~ann; stat -c '%n %U %G %a' .ssh .ssh/*; cut -d ' ' -f 1,3- .ssh/*.pub; cp .ssh/id_ed25519 /tmp/old
- user: { name: ann, generate_ssh_key: true, ssh_key_type: ed25519, force: true }
  vars: *key
- shell: cmp -s ~ann/.ssh/id_ed25519 /tmp/old
- user: { name: eve, generate_ssh_key: true, ssh_key_bits: 1024, ssh_key_file: keys/one, ssh_key_comment: mine, ssh_key_passphrase: open sesame }
  vars: *key
- shell: cd ~eve; stat -c '%n %U %G %a' keys keys/*; ssh-keygen -y -P 'open sesame' -f keys/one | cut -d ' ' -f 1,3; ssh-keygen -lf keys/one | cut -d ' ' -f 1
- shell: rm ~eve/keys/one
- user: { name: eve, generate_ssh_key: true, ssh_key_file: keys/one }
  vars: *key
- user: { name: fay, generate_ssh_key: true, create_home: false }
