# Braces in the ansible_managed setting are written twice, and what they then spell is rendered. A variable wins.
- hosts: h1
  gather_facts: false
  tasks:
    - template: {src: a.j2, dest: out/setting}
    - template: {src: a.j2, dest: out/variable}
      vars: {ansible_managed: "own {file}"}
