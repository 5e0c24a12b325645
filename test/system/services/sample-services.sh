# Makes a unit "sample", a template, a static unit, one that cannot start, and an init script "sample-old".
# Each notes in /var/log/sample-actions what was done to it.
cd /lib/systemd/system
cat >sample.service <<'END'
[Service]
ExecStartPre=/bin/sh -c 'echo start >>/var/log/sample-actions'
ExecStart=/bin/sleep infinity
ExecReload=/bin/sh -c 'echo reload >>/var/log/sample-actions'
ExecStopPost=/bin/sh -c 'echo stop >>/var/log/sample-actions'
[Unit]
StartLimitIntervalSec=0
[Install]
WantedBy=multi-user.target
END
cp sample.service sample@.service
printf '[Service]\nExecStart=/bin/sleep infinity\n' >sample-static.service
printf '[Service]\nType=oneshot\nExecStart=/bin/false\n' >sample-broken.service

cat >/etc/init.d/sample-old <<'END'
#!/bin/sh
### BEGIN INIT INFO
# Provides: sample-old
# Required-Start:
# Required-Stop:
# Default-Start: 2 3 4 5
# Default-Stop: 0 1 6
### END INIT INFO
case $1 in
  status) [ -e /run/sample-old ] && exit 0 || exit 3 ;;
  start) : >/run/sample-old ;;
  stop) rm -f /run/sample-old ;;
esac
echo "$*" >>/var/log/sample-actions
END
chmod 755 /etc/init.d/sample-old
[ ! -d /run/systemd/system ] || systemctl daemon-reload
