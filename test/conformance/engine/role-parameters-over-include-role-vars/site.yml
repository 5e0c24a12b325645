# A role's parameters lose to the vars of its include_tasks, and win over those of its include_role.
- {hosts: h1, gather_facts: false, roles: [{role: app, colour: parameter}]}
