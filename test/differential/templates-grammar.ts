// What the generator writes. `<kind>` stands for another piece of that kind, and choices are parted by ` ¦ ` or lines.
// Left out: what depends on chance, time or the machine, and the order of Python's sets. `e` and `tojson` are
// followed by `~ ''`, which makes plain text of Jinja's Markup, a type that we lack on purpose.
// `count` is called only on literals: on other lists, ansible-core 2.20.3 misses the items that it has not yet read.

export const VARIABLES = `
zero: 0
port: 8080
ratio: 0.75
name: web-01.Example.org
padded: "  two  words\\t"
lines: "one\\n\\n  two: 2\\r\\nthree\\n"
accents: "Ünï ß 😀x"
quoted: "it's \\"so\\" <b>&"
digits: "42"
path: /etc/app/conf.d/site.tar.gz
blank: ""
yes_: true
nothing: null
day: 2024-03-09
ports: [443, 80, 8080, 80]
names: [web, Db, cache, db]
empty: []
nested: [[1, 2], [3, [4, null]], []]
mixed: [a, 1, 2.0, true, null, {k: v}]
conf: {b: 1, a: [x, y], c: {d: null, e: "on"}, 7: seven}
limits: {soft: 1024, hard: 4096, Core: 0}
users:
  - {name: ann, uid: 1001, groups: [adm, dev], admin: true}
  - {name: Bob, uid: 1000, groups: [], admin: false, shell: /bin/sh}
  - {name: cy, uid: 1002, groups: [dev], admin: false}
url: "http://{{ name }}:{{ port }}"
lazy: {ok: "{{ port + 1 }}", list: ["{{ name }}", "{{ ports }}"]}
holey: {ok: 1, bad: "{{ missing }}"}
`;

const LEAVES = {
  int: '0 ¦ 1 ¦ 2 ¦ 3 ¦ 7 ¦ 10 ¦ -1 ¦ -5 ¦ 255 ¦ 1_000 ¦ 0x1f ¦ 12345678901234567890 ¦ zero ¦ port ¦ lazy.ok ¦ limits.soft',
  small: '0 ¦ 1 ¦ 2 ¦ 3 ¦ 5 ¦ 12 ¦ -1 ¦ -2',
  float: '0.0 ¦ 1.0 ¦ 0.5 ¦ 2.5 ¦ -1.5 ¦ 0.1 ¦ 2.675 ¦ 1e3 ¦ 1e16 ¦ 1.5e-7 ¦ 1234567.891 ¦ ratio',
  str: `'' ¦ 'a' ¦ 'Hello World' ¦ "a,b,,c" ¦ ' 12 ' ¦ '1.10' ¦ '-3.7' ¦ 'yes' ¦ 'x_y-z' ¦ 'a\\nb' ¦ '0x1A' ¦ 'null'
    name ¦ padded ¦ lines ¦ accents ¦ quoted ¦ digits ¦ path ¦ blank ¦ url`,
  part: `'' ¦ ',' ¦ '.' ¦ ' ' ¦ 'a' ¦ 'e' ¦ 'web' ¦ '/' ¦ '-' ¦ 'o'`,
  bool: 'true ¦ false ¦ True ¦ yes_ ¦ users[1].admin',
  ints: '[] ¦ [3, 1, 2] ¦ [0] ¦ (1, 2) ¦ ports ¦ empty ¦ lazy.list[1]',
  strs: `['b', 'a', 'B'] ¦ ['10', '9'] ¦ [''] ¦ names ¦ users[0].groups ¦ conf.a`,
  records: 'users ¦ users[1:]',
  list: 'nested ¦ mixed ¦ lazy.list ¦ [none]',
  dict: `{} ¦ {'a': 1} ¦ {'c': {'z': [1]}, 'a': ['y']} ¦ conf ¦ limits ¦ lazy ¦ users[0]`,
  other: 'none ¦ nothing ¦ day ¦ missing ¦ missing.key ¦ conf.absent ¦ holey.bad ¦ omit',
  field: `'name' ¦ 'uid' ¦ 'admin' ¦ 'groups' ¦ 'shell'`,
  key: `'a' ¦ 'b' ¦ 'soft' ¦ 'name' ¦ 'absent' ¦ 7`,
  pattern: `'a' ¦ '^\\w+' ¦ '(\\d+)' ¦ '[.-]' ¦ '(?P<g1>e)(.)' ¦ '\\s*$' ¦ '(?i)W' ¦ 'o*' ¦ '^' ¦ '(a)|(e)' ¦ '\\b'`,
  test: `string ¦ number ¦ integer ¦ float ¦ boolean ¦ mapping ¦ iterable ¦ sequence ¦ none ¦ defined ¦ undefined
    truthy ¦ falsy ¦ true ¦ false ¦ lower ¦ upper ¦ callable`,
  compare: '== ¦ != ¦ < ¦ <= ¦ > ¦ >=',
  local: 'x ¦ y ¦ port',
};

const BRANCHES = {
  int: `<int> + <int> ¦ <int> - <int> ¦ <int> * <int> ¦ <int> // <int> ¦ <int> % <int> ¦ (<int>) ¦ -<small> ¦ (<small> ** 2)
    (<list>) | length ¦ (<str>) | length ¦ (<dict>) | count ¦ (<scalar>) | int ¦ (<str>) | int(<small>) ¦ (<str>) | int(base=16)
    (<int>) | abs ¦ (<ints>) | sum ¦ (<ints>) | min ¦ (<ints>) | max ¦ (<ints>) | first ¦ (<ints>)[<small>] ¦ (<int>) | round(<small>)
    (<str>).find(<part>) ¦ (<str>).rfind(<part>, <small>) ¦ (<str>).count(<part>) ¦ (<str>).index(<part>, <small>, <small>)
    [<int>, 1, 1].count(<int>) ¦ (<str>) | wordcount ¦ (<records>) | sum(attribute='uid') ¦ (<bool>) + <int>`,
  float: `<number> / <number> ¦ <float> + <number> ¦ <float> * <number> ¦ <number> - <float> ¦ <float> // <number> ¦ <number> % <float>
    (<scalar>) | float ¦ (<float>) | round ¦ (<float>) | round(<small>) ¦ (<number>) | round(1, 'floor') ¦ (<number>) | round(0, 'ceil')
    (<float>) | abs ¦ (<number>) | pow(2) ¦ (<number>) | root ¦ (2 ** <small>)`,
  str: `<any> ~ <any> ¦ <str> + <str> ¦ <str> * <small> ¦ (<str>)[<small>] ¦ (<str>)[<small>:] ¦ (<str>)[:<small>] ¦ (<str>)[<small>:<small>:<small>]
    (<any>) | string ¦ (<str>) | upper ¦ (<any>) | lower ¦ (<str>) | title ¦ (<str>) | capitalize ¦ (<str>) | trim ¦ (<str>) | trim(<part>)
    (<str>) | center(<small>) ¦ (<str>) | replace(<part>, <str>) ¦ (<str>) | replace(<part>, <part>, <small>) ¦ (<str>) | reverse
    (<str>) | indent(<small>) ¦ (<str>) | indent(2, <bool>, <bool>) ¦ (<str>) | truncate(9, <bool>, leeway=0) ¦ (<str>) | wordwrap(5)
    (<scalar>) | quote ¦ (<str>) | urlencode ¦ ((<str>) | e ~ '') ¦ (<str>) | striptags ¦ (<str>) | comment ¦ (<str>) | b64encode ¦ (<str>) | hash('md5')
    (<str>) | basename ¦ (<str>) | dirname ¦ (<strs>) | path_join ¦ (<str>) | regex_escape ¦ (<str>) | to_uuid
    (<str>) | regex_replace(<pattern>, <part>) ¦ (<str>) | regex_replace(<pattern>, '[\\1]', multiline=<bool>) ¦ (<str>) | regex_search(<pattern>)
    (<list>) | join ¦ (<list>) | join(<part>) ¦ (<records>) | join(',', attribute=<field>) ¦ (<part>).join(<strs>) ¦ (<strs>) | last ¦ (<strs>) | max
    (<any>) | to_json ¦ (<any>) | to_nice_json ¦ (<any>) | to_yaml ¦ (<any>) | to_nice_yaml(indent=2) ¦ ((<any>) | tojson ~ '') ¦ (<any>) | pprint
    (<number>) | human_readable ¦ (<number>) | filesizeformat ¦ (<any>) | type_debug
    (<str>).upper() ¦ (<str>).title() ¦ (<str>).swapcase() ¦ (<str>).capitalize() ¦ (<str>).casefold() ¦ (<str>).strip() ¦ (<str>).lstrip(<part>)
    (<str>).rstrip(<part>) ¦ (<str>).replace(<part>, <part>, <small>) ¦ (<str>).zfill(<small>) ¦ (<str>).ljust(<small>, '.') ¦ (<str>).center(<small>, '*')
    (<str>).removeprefix(<part>) ¦ (<str>).removesuffix(<part>) ¦ (<str>).expandtabs(<small>) ¦ (<str>).encode().hex()
    '%s=%r' % (<any>, <any>) ¦ '%05d|%-4x|' % (<number>, <int>) ¦ '%.2f %e %g' % (<number>, <number>, <number>) ¦ '%8.3s' % (<any>) ¦ '%(a)s' % (<dict>)
    '%s-%s' | format(<any>, <any>) ¦ '{} {!r}'.format(<any>, <any>) ¦ '{:>8}|{:^7}'.format(<scalar>, <scalar>) ¦ '{:,}'.format(<number>)
    '{0:08.3f} {0:.1%} {0:+.3}'.format(<number>) ¦ '{n:#x} {n:b}'.format(n=<int>)`,
  bool: `<number> <compare> <number> ¦ <str> <compare> <str> ¦ <any> == <any> ¦ <ints> <compare> <ints> ¦ <int> < <int> <= <int>
    not <any> ¦ <bool> and <bool> ¦ <bool> or <bool> ¦ (<bool>) ¦ <part> in <str> ¦ <scalar> in <list> ¦ <key> not in <dict>
    (<any>) is <test> ¦ (<any>) is not <test> ¦ (<int>) is even ¦ (<int>) is divisibleby(<small>) ¦ (<scalar>) | bool
    (<str>) is match(<pattern>) ¦ (<str>) is search(<pattern>) ¦ (<str>) is version('1.9', '>=') ¦ (<ints>) is subset(<ints>)
    (<list>) is any ¦ (<list>) is all ¦ (<list>) is contains(<scalar>) ¦ (<scalar>) is in(<list>)
    (<str>).startswith(<part>) ¦ (<str>).endswith((<part>, <part>)) ¦ (<str>).isdigit() ¦ (<str>).isalpha() ¦ (<str>).islower() ¦ (<str>).istitle()`,
  ints: `[<int>, <int>] ¦ <ints> + <ints> ¦ <ints> * <small> ¦ (<ints>)[<small>:<small>] ¦ (<ints>)[::<small>] ¦ (range(<small>) | list)
    (range(<small>, <small>, <small>) | list) ¦ (<ints>) | sort ¦ (<ints>) | sort(reverse=true) ¦ (<ints>) | unique ¦ (<ints>) | reverse
    (<ints>) | select('odd') ¦ (<ints>) | reject('gt', <int>) ¦ (<strs>) | map('length') ¦ (<strs>) | map('int') ¦ (<records>) | map(attribute='uid')
    (<ints>) | union(<ints>) | sort(case_sensitive=true) ¦ (<ints>) | difference(<ints>) | sort(case_sensitive=true) ¦ (<ints>) | intersect(<ints>) | sort(case_sensitive=true)`,
  strs: `[<str>, <str>] ¦ <strs> + <strs> ¦ (<str>).split() ¦ (<str>).split(<part>) ¦ (<str>).split(<part>, <small>) ¦ (<str>).rsplit(none, <small>)
    (<str>).rsplit(<part>, 1) ¦ (<str>).splitlines() ¦ (<str>).splitlines(true) ¦ (<str>).partition(<part>) ¦ (<str>).rpartition(<part>) ¦ (<str>) | split(<part>)
    (<str>) | list ¦ (<str>) | splitext ¦ (<strs>) | sort ¦ (<strs>) | sort(case_sensitive=true) ¦ (<strs>) | unique ¦ (<strs>) | select
    (<list>) | map('string') ¦ (<strs>) | map('regex_replace', <pattern>, <part>) ¦ (<strs>) | select('match', <pattern>) ¦ (<str>) | regex_findall(<pattern>)`,
  records: `(<records>) | selectattr(<field>) ¦ (<records>) | selectattr(<field>, 'defined') ¦ (<records>) | rejectattr('uid', 'eq', 1000)
    (<records>) | sort(attribute=<field>) ¦ (<records>) | unique(attribute='admin') ¦ (<records>) | map('combine', <dict>) ¦ (<records>) | reverse`,
  list: `<ints> ¦ <strs> ¦ <records> ¦ [<any>, <any>] ¦ (<any>,) ¦ (<list>) | list ¦ (<list>) | flatten ¦ (<list>) | flatten(1, skip_nulls=false)
    (<list>) | batch(2) ¦ (<list>) | slice(2, <scalar>) ¦ (<list>) | zip(<list>) ¦ (<list>) | zip_longest(<list>) ¦ (<ints>) | product(<strs>)
    (<dict>).keys() ¦ (<dict>).values() ¦ (<dict>).items() ¦ (<dict>) | dict2items ¦ (<dict>) | dictsort ¦ (<dict>) | list ¦ (<dict>) | items
    (<records>) | groupby('admin') ¦ (<records>) | subelements('groups') ¦ (<records>) | map(attribute=<field>, default=<scalar>) ¦ (<list>) | select('<test>')
    query('items', <list>) ¦ query('dict', <dict>) ¦ query('nested', <ints>, <strs>) ¦ query('indexed_items', <list>)`,
  dict: `{<key>: <any>, <key>: <any>} ¦ dict(a=<any>) ¦ dict((<strs>) | zip(<list>)) ¦ dict(<dict>, b=<any>) ¦ (<dict>).copy() ¦ (<dict>) | combine(<dict>)
    (<dict>) | combine(<dict>, recursive=true, list_merge='append') ¦ (<dict>) | dict2items | items2dict ¦ (<records>) | first
    (<records>) | items2dict(key_name='name', value_name=<field>) ¦ (<records>) | rekey_on_member('name') ¦ (<dict>) | to_json | from_json ¦ (<dict>) | to_yaml | from_yaml`,
  other: `(<any> if <any> else <any>) ¦ (<any> or <any>) ¦ (<any> and <any>) ¦ (<any>) | default(<any>) ¦ (<any>) | d(<any>, true) ¦ (<bool>) | ternary(<any>, <any>)
    (<dict>)[<key>] ¦ (<dict>).a ¦ (<dict>).get(<key>) ¦ (<dict>).get(<key>, <any>) ¦ (<list>)[<small>] ¦ (<list>) | last ¦ (<any>) | mandatory
    (<str>) | from_yaml ¦ (<key>) | extract(<dict>) ¦ lookup('list', <any>, <any>)`,
};

/** Pieces of templates. `{%` and the other delimiters get their `-` and `+` from the generator. */
const STATEMENTS = [
  '{% if <bool> %}<body>{% endif %}',
  '{% if <any> %}<body>{% elif <bool> %}<body>{% else %}<body>{% endif %}',
  '{% for <local> in <list> %}<body>{% endfor %}',
  '{% for x in <ints> if x > 1 %}{{ loop.index }}/{{ loop.length }}<body>{% else %}<body>{% endfor %}',
  "{% for x in <strs> %}{{ x }}{{ loop.cycle('a', 'b') }}{{ loop.previtem | d }}{{ ',' if not loop.last }}<body>{% endfor %}",
  '{% for x, y in (<dict>).items() %}{{ x }}={{ y }}<body>{% endfor %}',
  '{% for x in nested recursive %}{{ loop.depth }}{{ loop(x) if x is iterable else x }}<text>{% endfor %}',
  '{% set <local> = <any> %}<body>',
  '{% set <local> %}<body>{% endset %}<body>',
  '{% set ns = namespace(n=0) %}{% for x in <list> if ns.n < 2 %}{% set ns.n = ns.n + 1 %}<body>{% endfor %}{{ ns.n }}',
  '{% set y = <ints> %}{% for x in <ints> | list %}{% set _ = y.insert(<small>, 1) if loop.index < 3 %}{% endfor %}{{ y }}',
  '{% set x = {} %}{% set y = <dict> %}{% set _ = x.update(k=y) %}{% set _ = y.update(<dict>) %}{{ x }}<text>{{ y }}',
  '{% with <local> = <any> %}<body>{% endwith %}',
  '{% macro m(x, y=<scalar>) %}<body>{% endmacro %}<text>{{ m(<any>) }}<text>{{ m(y=<any>) }}',
  '{% macro wrap() %}[{{ caller(varargs) }}]{% endmacro %}{% call(x) wrap(<any>) %}<body>{% endcall %}',
  '{% filter upper %}<body>{% endfilter %}',
  '{% raw %}<text>{{ raw }}<text>{% endraw %}',
  '{# note #}',
];

const choicesOf = (table: Record<string, string>) =>
  Object.fromEntries(Object.entries(table).map(([kind, text]) => [kind, text.split(/ ¦ |\n +/)]));

export const GRAMMAR: Record<'leaves' | 'branches' | 'unions', Record<string, readonly string[] | undefined>> = {
  leaves: {
    ...choicesOf(LEAVES),
    text: ['', 'a', ' ', '\n', '\n  ', ' b \n', '\n\n', '\t', '\r\n'],
    piece: ['<text>', '{{ <any> }}', "{{ <local> | default('-') }}"],
  },
  branches: { ...choicesOf(BRANCHES), piece: STATEMENTS },
  unions: {
    number: ['<int>', '<float>'],
    scalar: ['<int>', '<float>', '<str>', '<bool>', 'none'],
    any: ['<int>', '<float>', '<str>', '<str>', '<bool>', '<ints>', '<strs>', '<list>', '<dict>', '<other>'],
    body: ['<piece>', '<text><piece><text>', '<piece><text><piece>'],
  },
};

/**
 * Up to 2.18, `omit` is random text, and `type_debug` tells four classes of text that we do not keep apart.
 */
const leftOutOfOlder = (table: (typeof GRAMMAR)['leaves']) =>
  Object.fromEntries(
    Object.entries(table).map(([kind, pieces]) => [kind, pieces?.filter((piece) => !/^omit$|type_debug/.test(piece))]),
  );

export const OLDER_GRAMMAR = {
  ...GRAMMAR,
  leaves: leftOutOfOlder(GRAMMAR.leaves),
  branches: leftOutOfOlder(GRAMMAR.branches),
};
