- shell: |
    cd /lib/systemd/system
    printf '[Service]\nExecStart=/bin/sleep infinity\n[Install]\nWantedBy=multi-user.target\n' >real.service
    ln -s real.service nick.service
    { cat real.service; echo Alias=made.service; } >maker.service
    printf '[Service]\nExecStart=/bin/sleep infinity\n[Install]\nAlso=real.service\n' >front.service
    systemctl daemon-reload
- { systemd: { name: nick, enabled: false }, vars: &status { unstable: [status] } }
- { systemd: { name: nick, enabled: true }, vars: *status }
- { systemd: { name: nick, enabled: true }, vars: *status }
- shell: &show systemctl is-enabled real maker | xargs
- { systemd: { name: nick, enabled: false }, vars: *status }
- { systemd: { name: maker, enabled: true }, vars: *status }
- { systemd: { name: made, enabled: true }, vars: *status }
- shell: *show
- { systemd: { name: made, enabled: false }, vars: *status }
- { systemd: { name: front, enabled: true }, vars: *status }
- { systemd: { name: front, enabled: true }, vars: *status }
- shell: *show
