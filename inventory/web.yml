# A web tier. Put your own addresses and user here.
web:
  hosts:
    web1: {ansible_host: 192.0.2.11}
    web2: {ansible_host: 192.0.2.12}
    web3: {ansible_host: 192.0.2.13}
    web4: {ansible_host: 192.0.2.14}
  vars:
    ansible_user: deploy
