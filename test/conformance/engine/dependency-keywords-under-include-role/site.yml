# The keywords of a dependency's entry win under roles, and lose to all that reaches include_role or import_role.
- {name: listed, hosts: h1, gather_facts: false, remote_user: play, roles: [{role: app, remote_user: entry}]}
- {name: imported, hosts: h1, gather_facts: false, remote_user: play, tasks: [import_role: {name: app}]}
- {name: applied, hosts: h1, gather_facts: false, tasks: [include_role: {name: app, apply: {remote_user: apply}}]}
- name: vars of the include over parameters of the dependency
  hosts: h1
  gather_facts: false
  tasks:
    - include_role: {name: app}
      vars: {colour: include}
