# Under smart, only gather_facts counts as having gathered.
- {hosts: h1, gather_facts: false, tasks: [setup: {gather_subset: min}]}
- {hosts: h2, gather_facts: false, tasks: [gather_facts: {gather_subset: min, filter: ansible_system}]}
- {hosts: all, gather_subset: min, tasks: [meta: noop]}
- {hosts: all, gather_subset: min, tasks: [meta: clear_facts]}
- {hosts: all, gather_subset: min}
