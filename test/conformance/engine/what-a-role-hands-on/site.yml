# An included role sees its parent's vars/ over the vars of the parent's entry, and nothing of the parent's dependencies.
- hosts: h1
  gather_facts: false
  roles: [{role: app, vars: {colour: entry}}]
