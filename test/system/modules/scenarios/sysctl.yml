- { sysctl: { name: net.ipv4.ip_forward, value: 1, reload: false, sysctl_file: /tmp/a.conf }, check_mode: true }
- sysctl: { name: net.ipv4.ip_forward, value: 1, reload: false, sysctl_file: /tmp/a.conf }
- sysctl: { name: net.ipv4.ip_forward, value: 'on', reload: false, sysctl_file: /tmp/a.conf }
- shell: |
    printf '  # note \n\n; other\nnet.a = 1  2\nnet.b=x=y\nstray\n' >>/tmp/a.conf
- sysctl: { name: net.a, value: "1\t2", reload: false, sysctl_file: /tmp/a.conf }
- sysctl: { key: net.a, val: ' 3 4 ', reload: false, sysctl_file: /tmp/a.conf }
- shell: cat /tmp/a.conf; stat -c %a /tmp/a.conf
- sysctl: { name: net.a, state: absent, reload: false, sysctl_file: /tmp/a.conf }
- sysctl: { name: net.a, state: absent, reload: false, sysctl_file: /tmp/a.conf }
- sysctl: { name: net.a, sysctl_file: /tmp/a.conf }
- sysctl: { name: net.a, value: '', sysctl_file: /tmp/a.conf }
- sysctl: { name: '', value: 1, sysctl_file: /tmp/a.conf }
- sysctl: { name: net.none, value: 1, sysctl_file: /tmp/b.conf }
- sysctl: { name: net.none, value: 1, sysctl_file: /tmp/b.conf }
- sysctl: { name: net.none, value: 2, sysctl_file: /tmp/b.conf, ignoreerrors: true }
- sysctl: { name: net.none, value: 2, sysctl_file: /tmp/c.conf, sysctl_set: true }
- shell: tail /tmp/[abc].conf
# A container may not write to /proc/sys, so from here on sysctl keeps its values in files.
- shell: |
    mkdir /tmp/kernel; echo 0 >/tmp/kernel/net.x; printf '1\t2\n' >/tmp/kernel/net.y
    cat >/usr/sbin/sysctl <<'END'
    #!/bin/sh
    for last; do :; done
    case " $* " in
    *' -n '*) cat "/tmp/kernel/$last" 2>/dev/null; exit 0 ;;
    *' -w '*) echo "write $last" >>/tmp/log; echo "${last#*=}" >"/tmp/kernel/${last%%=*}" ;;
    *' -p '*) echo "load $last" >>/tmp/log; grep '^net.*=' "$last" | while IFS== read -r k v; do echo "$v" >"/tmp/kernel/$k"; done ;;
    esac
    END
- sysctl: { name: net.x, value: true }
- sysctl: { name: net.x, value: true }
- shell: echo 0 >/tmp/kernel/net.x
- sysctl: { name: net.x, value: 1, reload: false }
- sysctl: { name: net.x, value: 1 }
- shell: echo 0 >/tmp/kernel/net.x
- { sysctl: { name: net.x, value: 1, sysctl_set: true }, check_mode: true }
- sysctl: { name: net.x, value: 1, sysctl_set: true, reload: false }
- sysctl: { name: net.y, value: 1 2, sysctl_set: true }
- sysctl: { name: net.y, value: 3 4, sysctl_set: true }
- sysctl: { name: net.y, value: 3 4, sysctl_set: true }
- sysctl: { name: net.y, state: absent, sysctl_set: true }
- sysctl: { name: net.y, state: absent, sysctl_set: true }
- sysctl: { name: net.y, state: absent }
- shell: cat /tmp/log; tail -n 3 /etc/sysctl.conf
