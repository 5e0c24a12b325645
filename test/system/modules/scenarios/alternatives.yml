- shell: cd /opt; touch a b c a.1 b.1
- alternatives: { name: tool, path: /opt/a }
- alternatives: { name: tool, path: /opt/none, link: /usr/bin/tool }
- { alternatives: { name: tool, path: /opt/a, link: /usr/bin/tool }, check_mode: true }
- alternatives: { name: tool, path: /opt/a, link: /usr/bin/tool }
- alternatives: { name: tool, path: /opt/a, link: /usr/bin/tool }
- shell: &show update-alternatives --query tool
- alternatives: { name: tool, path: /opt/b, priority: 60, state: present }
- alternatives: { name: tool, path: /opt/b, state: present }
- alternatives: { name: tool, path: /opt/b, state: auto }
- alternatives: { name: tool, path: /opt/b, state: auto }
- alternatives: { name: tool, path: /opt/b }
- shell: *show
- alternatives: { name: tool, path: /opt/a }
- alternatives: { name: tool, path: /opt/a, priority: 0 }
- alternatives: &followed
    name: tool
    path: /opt/a
    subcommands: [{ name: tool.1, link: /usr/share/tool.1, path: /opt/a.1 }]
- alternatives: *followed
- alternatives: { name: tool, path: /opt/a }
- shell: *show
- { alternatives: { name: tool, path: /opt/a, state: absent }, check_mode: true }
- alternatives: { name: tool, path: /opt/a, state: absent }
- alternatives: { name: tool, path: /opt/a, state: absent }
- shell: *show
