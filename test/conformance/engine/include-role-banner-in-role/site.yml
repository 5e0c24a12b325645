# the banner of an include_role in a role does not name that role
- hosts: h1
  gather_facts: false
  roles: [outer]
