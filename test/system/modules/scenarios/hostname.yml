- shell: printf '127.0.0.1 localhost\n127.0.1.1 node.lab.test node\n' >/etc/hosts
- hostname: { name: node }
- { hostname: { name: web.example.test }, check_mode: true }
- { hostname: { name: web.example.test }, vars: { unstable: [msg] } }
- { hostname: { name: web.example.test, use: alpine }, vars: { unstable: [msg] } }
# A container may not rename itself, so from here on hostnamectl keeps its names in files.
- shell: |
    echo node | tee /etc/hostname /tmp/static /tmp/transient >/dev/null
    cat >/usr/bin/hostnamectl <<'END'
    #!/bin/sh
    case $* in *--static*) file=/tmp/static ;; *) file=/tmp/transient ;; esac
    for last; do :; done
    case $* in *set-hostname*) echo "$last" >$file; echo "$*" | sed 's/ -- / /' >>/tmp/log ;; *) cat $file ;; esac
    END
- hostname: { name: web.example.test }
- hostname: { name: web.example.test, use: systemd }
- shell: echo other >/tmp/transient
- hostname: { name: web.example.test, use: debian }
- hostname: { name: aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa }
- shell: cat /tmp/log; mkdir /etc/sysconfig /etc/conf.d; printf 'A=b\nHOSTNAME=old\n' >/etc/sysconfig/network; echo 'hostname="old"' >/etc/conf.d/hostname
- hostname: { name: node, use: redhat }
- hostname: { name: node, use: redhat }
- hostname: { name: node, use: openrc }
- hostname: { name: node, use: sles }
- shell: cat /etc/sysconfig/network /etc/conf.d/hostname /etc/HOSTNAME
