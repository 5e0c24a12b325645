// Inventories whose meaning is recorded from ansible-core in answers.json. `record.ts` records them again.

export interface Sample {
  /** A name that ends in `*` is made executable, without the star. */
  files: Record<string, string | Buffer>;
  /** By default, the first file. */
  sources?: string[];
  patterns?: string[];
  env?: Record<string, string>;
}

const lines = (text: string) => text.trim().split(/\n\s*/);
const script = (json: unknown) => `#!/bin/sh\ncat <<'END'\n${JSON.stringify(json)}\nEND\n`;

const LITERALS = lines(String.raw`
  1_000
  1__0
  00
  0_0
  0o17
  0b11
  0X1F
  +5
  - 5
  --5
  -0.0
  1e3
  1E-2
  .5
  5.
  01.5
  1.2.3
  1j
  1+2
  1,2
  1,
  ,
  ()
  (1)
  (1,)
  ((1, 2), [3])
  [1,]
  [,]
  [1 2]
  {}
  {1}
  {1: 2, 1.0: 3}
  {'a': {'b': [None, True]},}
  {'a': 1, 'b'}
  set()
  ...
  -True
  'a' "b"
  'a' b
  '''it's'''
  ""
  ''''''
  'tab\there\x41\101\u00e9\d'
  r'raw\n'
  u'uni'
  b'bytes'
  f'format'
  'C:\users'
  'open
  "a" # remark
  #remark
  a#b
  1#b
  None
  none
  '{{ 1 + 1 }}'
  ['{{ 1 + 1 }}']
  {{ 1 + 1 }}
  12345678901234567890123
  10:30
  2024-01-02
  é
`);

const PATTERNS = lines(String.raw`
  *
  web:db
  web db
  web;db
  web,,db
  db, web ,&canary
  !web
  &canary:!d2
  !w1:w1
  web:&nothing
  web:!nothing
  w?
  w[12]
  w[!12]
  [dw]1
  w[1-2]*
  *[2-1]*
  *.example.org
  *1*
  *a*e*
  a.example.org
  ~w\d
  ~^(d|w)1$
  ~(?i)WEB
  ~eb
  ~w[1:2]
  web[0]
  web[-1]
  web[0:0]
  web[1:]
  web[:1]
  web[0:1]
  web[0-1]
  web[1:0]
  web[2:1]
  web[1:99]
  web[99]
  web[7:]
  web[0]:db[1]
  all[0:2]
  all:!all[0]
  w*[0]
  empty
  empty[0]
  nothing[0]
  ungrouped
  twin
  all:!twin
  tw*
  fe80::1
  fe80::1,w1
  w1:22
  localhost
  all:localhost
  all:!localhost
  local*
  web:&localhost
  w[
`);

export const SAMPLES: Record<string, Sample> = {
  'Python literals in a vars section': {
    files: { hosts: `h\n[all:vars]\n${LITERALS.map((text, index) => `v${index}=${text}\n`).join('')}` },
  },
  'quoting on a host line': {
    files: { hosts: String.raw`h a=x\ y b="q\"r\\s\$" c='\n' d=$'x' e=a"b c"d f=" 1" g='"1"' i==1 j=1,2 k=a#b l=lost` },
  },
  'every pattern form': {
    files: {
      hosts:
        'lone\nfe80::1\ntwin\n[web]\nw3\nw1\nw2\n[db]\nd1\nd2\n[canary]\nd2\nw1\n[empty]\n[twin]\nd1\n[named]\na.example.org\n',
    },
    patterns: PATTERNS,
  },
  'addresses and ports': {
    files: {
      hosts: lines(`
        a:22
        a:23
        [2001:db8::1]:2222 x=1
        2001:db8::2
        [192.0.2.1]:24 x=1
        192.0.2.[1:2]:25
        2001:db8::[a:b]
        odd_:26
        under_score:27
        user@host:28
        zero:0
        né:29
        /srv/chroot
        [a:b]x
      `).join('\n'),
    },
  },
  'ranges at their edges': {
    files: { hosts: 'a[:2]\nb[y:B]\nc[a:e:2]\nd[3:1]\ne[08:10]\nf[0:0]\ng[1:010]\ni[3:1:-1]x\nj]\n' },
  },
  'a range of unequal widths': { files: { hosts: 'first\nh[01:100]\n' } },
  'a fault after good lines': { files: { hosts: 'first\n[web]\nw1\n[db:other]\nd1\n' }, patterns: ['web', 'all'] },
  'a fault in one of two sources': { files: { one: '[web]\nw1\nw2 oops\n', two: 'h\n' }, sources: ['one', 'two'] },
  'vars for a group that is never declared': { files: { hosts: 'h\n[ghost:vars]\na=1\n' } },
  'a child that is never declared': { files: { hosts: '[top:children]\nghost\nweb\n[web]\nw\n' } },
  'children in the order that they are declared': {
    files: { hosts: '[top:children]\nb # remark\na#x\nc\n[a#x]\n[c]\nc1\n[b:children]\nd\n[d]\nd1\n[b:hosts]\nb1\n' },
  },
  'a cycle of groups': { files: { hosts: 'h\n[a:children]\nb\n[b:children]\na\n' } },
  'hosts under all and ungrouped': {
    files: { hosts: '[web]\nw\nu2\n[ungrouped]\nu1\nu2\n[all]\na\nw\n[ungrouped:vars]\nx=1\n' },
  },
  'a host with the name of its group': {
    files: { hosts: '[db]\ndb x=inline y=inline\nother\n', 'group_vars/all.yml': 'x: all' },
  },
  'INI with CRLF': { files: { hosts: '[web]\r\nw a=1\r\n[web:vars]\r\nb=two\r\n' } },
  'INI with a byte order mark before a section': { files: { hosts: '\uFEFF[web]\nw\n' } },
  'INI with a byte order mark before a host': { files: { hosts: '\uFEFFh\n' } },
  'INI with a byte order mark before a comment': { files: { hosts: '\uFEFF# remark\nh\n' } },
  'INI with a Latin-1 comment': { files: { hosts: Buffer.from('# caf\xe9\nh\n', 'latin1') } },
  'INI that is executable': { files: { 'hosts*': '[web]\nw\n' } },
  'INI under a YAML name': { files: { 'hosts.yml': '[web]\nw\n' } },
  'INI that is also YAML': { files: { hosts: 'h note="a: b"\n' } },
  'YAML under an INI name': { files: { 'hosts.ini': 'web:\n  hosts:\n    w:\n' } },
  'YAML with no ending, a byte order mark and CRLF': { files: { hosts: '\uFEFFweb:\r\n  hosts:\r\n    w:\r\n' } },
  'YAML short forms and strays': {
    files: {
      'h.yml':
        'a:\n  hosts: h1\n  children: b\n  extra: 1\nc: text\nd:\ne:\n  hosts:\n  vars:\nf:\n  hosts: {h2: "", h3: []}\n',
    },
  },
  'YAML with a list of hosts': { files: { 'h.yml': 'a:\n  hosts: {h: }\nb:\n  vars: {x: 1}\n  hosts: [h1]\n' } },
  'YAML with a number for a host': { files: { 'h.yml': 'a:\n  hosts:\n    h:\n    12:\n' } },
  'YAML with text for a child': { files: { 'h.yml': 'a:\n  hosts: {h: }\n  children:\n    b: text\n' } },
  'an empty YAML file': { files: { 'h.yml': '' } },
  TOML: {
    files: {
      'h.toml':
        '[all.vars]\nn = 1\nf = 1.0\nt = "{{ n }}"\n[web]\nchildren = ["edge"]\nvars = { l = [1, "a"] }\n[web.hosts]\n"w[1:2]:22" = {}\n[edge.hosts.e]\nx = true\n',
    },
  },
  'short forms of a script': {
    files: {
      'list*': script({
        solo: { x: '{{ 1 + 1 }}', y: { __ansible_unsafe: '{{ 1 }}' } },
        g: ['r[1:2]', 'p:22'],
        top: { children: ['new'] },
        _meta: { hostvars: {} },
      }),
    },
  },
  'a script that fails': { files: { 'list*': '#!/bin/sh\nexit 3\n' } },
  'odd entries in a comma list': { files: {}, sources: ['a:22, [::1]:23,,r[1:2],a:24,fe80::1'] },
  'odd group names, kept': { files: { hosts: '[a-b]\nh\n[1st]\nh\n[é]\nh\n' } },
  'odd group names, replaced': {
    files: { hosts: '[a-b]\nh\n[1st]\nh\n[a-b:vars]\nx=1\n' },
    env: { ANSIBLE_TRANSFORM_INVALID_GROUP_CHARS: 'always' },
  },
  'a listed localhost under another name': {
    files: { hosts: '127.0.0.1 x=1\n' },
    patterns: ['localhost', '::1,127.0.0.1'],
  },
  'spellings of vars files': {
    files: {
      hosts: '[a]\nh\n[b]\nh\n[c]\nh\n',
      'group_vars/a': 'a: bare',
      'group_vars/a.yml': 'a: yml\nhidden: 1',
      'group_vars/b.yaml': 'b: yaml',
      'group_vars/b.json': '{"b": "json"}',
      'group_vars/c.yml/one.yml': 'c: folder',
      'host_vars/h/10': 'order: ten',
      'host_vars/h/9.yml': 'order: nine',
      'host_vars/h/sub/deep.yml': 'deep: 1',
      'host_vars/h/sub.d/no.yml': 'dotted: 1',
      'host_vars/h/no.txt': 'text: 1',
      'host_vars/h/empty.yml': '',
      'host_vars/h/list.yml': '[]',
    },
  },
  'merged dicts': {
    files: {
      'inv/h.yml':
        'all:\n  vars: {d: {a: 1, l: [1], n: {x: 1}}}\ng:\n  hosts: {h: {d: {b: 1}}}\nk:\n  hosts: {h: {d: {c: 1}}}\n',
      'inv/group_vars/g.yml': 'd: {l: [2], n: {y: 2}}',
      'host_vars/h.yml': 'd: {n: {x: 3}}',
    },
    env: { ANSIBLE_HASH_BEHAVIOUR: 'merge' },
  },
  'another order of precedence': {
    files: { hosts: '[g]\nh\n[g:vars]\nx=inline\n', 'group_vars/all.yml': 'x: all' },
    env: { ANSIBLE_PRECEDENCE: 'all_plugins_play,groups_inventory' },
  },
};
