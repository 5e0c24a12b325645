- shell: |
    printf '# table\n\nUUID=1  /  ext4  defaults  0  1\n/dev/b /short ext4 ro\n' >/etc/fstab
- { mount: { path: /mnt/a, src: /dev/a, fstype: ext4, state: present }, check_mode: true }
- mount: { path: /mnt/a, src: /dev/a, fstype: ext4, state: present }
- mount: { path: /mnt/a, src: /dev/a, fstype: ext4, state: present }
- mount: { name: /mnt/a, src: /dev/a, fstype: xfs, opts: 'ro,noatime', passno: 2, boot: false, state: present }
- mount: { path: /, src: UUID=1, fstype: ext4, passno: 1, state: present }
- mount: { path: /short, src: /dev/b, fstype: ext4, opts: ro, state: present }
- mount: { path: /mnt/my disk, src: //server/a b&c, fstype: cifs, state: present }
- mount: { path: /mnt/my disk, src: //server/a b&c, fstype: cifs, state: present }
- mount: { path: none, src: /swap1, fstype: swap, opts: sw, state: present }
- mount: { path: none, src: /swap2, fstype: swap, opts: sw, state: present }
- mount: { path: none, src: /swap1, fstype: swap, state: absent }
- mount: { path: /mnt/a, state: present }
- { mount: { path: /mnt/b, src: /dev/b, fstype: ext4, state: present, backup: true }, vars: { unstable: [backup_file] } }
- mount: { path: /mnt/b, state: absent_from_fstab }
- mount: { path: /mnt/b, src: /dev/b, fstype: ext4, state: present, fstab: /tmp/root/etc/fstab }
- { mount: { path: /mnt/c/d, src: none, fstype: tmpfs, state: mounted }, vars: { unstable: [msg] } }
- shell: cat /etc/fstab /tmp/root/etc/fstab; ls /mnt; ls /etc/fstab.* | wc -l
# A container may not mount, so from here on mount and umount only note how they were called.
- shell: |
    mv /usr/bin/mount /usr/bin/real-mount
    printf '#!/bin/sh\ncase $* in ""|-v) exec real-mount ;; esac\necho "${0##*/} $*" >>/tmp/log\n' | tee /usr/bin/mount /usr/bin/umount >/dev/null
    chmod +x /usr/bin/mount
- { mount: { path: /mnt/c/d, src: none, fstype: tmpfs, state: mounted }, check_mode: true }
- mount: { path: /mnt/c/d, src: none, fstype: tmpfs, state: mounted }
- mount: { path: /mnt/c/d, state: unmounted }
- mount: { path: /mnt/c/d, state: absent }
- mount: { path: /mnt/c/d, state: absent }
- mount: { path: /dev/shm, src: shm, fstype: tmpfs, opts: nodev, state: mounted }
- mount: { path: /dev/shm, src: shm, fstype: tmpfs, opts: nodev, state: mounted }
- mount: { path: /dev/shm, state: remounted }
- mount: { path: /dev/shm, state: remounted, opts: ro }
- mount: { path: /dev/shm, state: unmounted }
- mount: { path: /dev/shm, src: shm, fstype: tmpfs, opts: ro, state: ephemeral }
- { mount: { path: /dev/shm, src: other, fstype: tmpfs, state: ephemeral }, vars: { unstable: [msg] } }
- mount: { path: /mnt/e, src: /srv, fstype: none, opts: bind, state: ephemeral }
- mount: { path: /mnt/f, src: /dev/f, fstype: ext4, state: mounted, fstab: /tmp/root/etc/fstab }
- shell: cat /tmp/log /etc/fstab; find /mnt | sort
