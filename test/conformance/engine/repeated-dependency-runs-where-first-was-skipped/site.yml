# A dependency that a host skipped runs on the next way to it, with that way's variables. The last way gives its handler.
- {hosts: web, gather_facts: false, roles: [first, second, third, fourth]}
