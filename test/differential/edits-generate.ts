import fc from 'fast-check';

export interface EditCase {
  readonly module: string;
  readonly args: Record<string, unknown>;
  /** `null` if there is no file. */
  readonly before: string | null;
}

const pick = <Item>(...items: Item[]) => fc.constantFrom(...items);
const sometimes = <Item>(value: fc.Arbitrary<Item>, oneIn: number) =>
  fc.oneof({ arbitrary: fc.constant(undefined), weight: oneIn - 1 }, value);
const rarely = (oneIn: number) => sometimes(fc.constant(true), oneIn);

const PLAIN_LINES = [
  'port 22',
  'port 80',
  '#port 22',
  '  port 443',
  'Port=8',
  'host a',
  'host b',
  'user root',
  '',
  '',
  ' ',
  '# note',
  'é = ü',
  'a\tb',
  'end ',
  'x\fy',
  'a\\b',
  '[main]',
];
const [BEGIN, END] = ['# BEGIN ANSIBLE MANAGED BLOCK', '# END ANSIBLE MANAGED BLOCK'];
const BLOCK_LINES = [
  ...PLAIN_LINES,
  ...Array(4).fill(`${BEGIN}\nold\n${END}`),
  BEGIN,
  END,
  '// BEGIN\nold\n// END',
  `${BEGIN} x`,
];
const INI_LINES = [
  '[a]',
  '[a]',
  '[b]',
  '[b]',
  '[a b]',
  ' [a]',
  '[a] ; why',
  '[ab]',
  'k = 1',
  'k = 2',
  'k=1',
  'k =',
  'k',
  '#k = 1',
  '; k = 3',
  '  k = 1',
  ' # k = 1',
  'kk = 1',
  'j = 1',
  'j = x y',
  'K = 1',
  'k.x = é',
  'k : 1',
  '',
  '',
  '# note',
  '  ',
];

const PATTERNS = [
  '^port',
  '^#?port\\s',
  'port (\\d+)',
  '^(\\s*)port',
  '^host (?P<name>\\w)$',
  '\\d+$',
  '^$',
  '^\\s*$',
  'nothing',
  '(?i)^port',
  'root\\n',
  '.',
  'é',
  '\\bb\\b',
  '^(#)?\\s*(port|user)',
  '\\s$',
  '^\\[',
  'a|b',
  '\\Ahost',
  '2\\Z',
];
const SPANNING_PATTERNS = [
  '\\n+',
  '^',
  '$',
  'x*',
  '(?s)host.*user',
  '\\s+',
  '^host a\\nhost b',
  '(\\w+) (\\w+)',
  '^(?!#)(.+)$',
  '(?<=port )\\d',
];
const NEW_LINES = [
  'port 22',
  'port 99',
  'host a',
  'host c',
  '',
  ' ',
  'é = ü',
  'one\ntwo',
  'port 22\n',
  'user root',
  'a\\b',
  'end',
];
const TEMPLATES = [
  '',
  'X',
  '\\1',
  '\\g<0>!',
  '\\g<name>',
  '<\\1\\2>',
  'a\\nb',
  '\\\\',
  'port 22',
  '\\d',
  '\\g<1>0',
  '#\\g<0>',
];

function fileOf(lines: readonly string[]) {
  const text = fc
    .tuple(fc.array(pick(...lines), { maxLength: 9, size: 'max' }), rarely(5), rarely(12))
    .map(([chosen, unended, crlf]) => {
      const joined = chosen
        .map((line) => `${line}\n`)
        .join('')
        .slice(0, unended ? -1 : undefined);
      return crlf ? joined.replaceAll('\n', '\r\n') : joined;
    });
  return fc.oneof({ arbitrary: text, weight: 19 }, fc.constant(null));
}

const pattern = pick(...PATTERNS);
const anchor = (patterns: fc.Arbitrary<string>) =>
  fc.oneof(
    fc.constant({}),
    fc.record({ insertafter: fc.oneof({ arbitrary: patterns, weight: 5 }, pick('EOF', 'BOF')) }),
    fc.record({ insertbefore: fc.oneof({ arbitrary: patterns, weight: 5 }, pick('EOF', 'BOF')) }),
  );
const common = fc.record({ mode: sometimes(pick('0600', '0644', 'g+w'), 8) });
const state = sometimes(fc.constant('absent'), 5);

const ARGUMENTS: Record<string, fc.Arbitrary<object>[]> = {
  lineinfile: [
    fc.record({ line: pick(...NEW_LINES), state, firstmatch: rarely(4), create: rarely(2) }),
    fc.oneof(
      fc.constant({}),
      fc.record({ regexp: pattern }),
      fc.record({ regexp: pattern, backrefs: fc.constant(true), line: pick(...TEMPLATES) }),
      fc.record({ search_string: pick('port', 'host a', '2', '.', 'é', 'nothing', '\\') }),
    ),
    anchor(pattern),
  ],
  blockinfile: [
    fc.record({
      block: pick('new', 'new\n', 'old', 'old\n', 'one\ntwo', 'one\n\n', '', '\n', ' é', 'a\\1'),
      state,
      create: rarely(2),
      marker: sometimes(pick('// {mark}', '# no mark', '{mark}-{mark}'), 5),
      marker_begin: sometimes(pick('START', ''), 10),
      prepend_newline: rarely(4),
      append_newline: rarely(4),
    }),
    anchor(
      fc.oneof({ arbitrary: pattern, weight: 4 }, pick('(?m)^host a\\nhost', '(?m)^port.*$', '(?m)root\\n', '(?s)a.b')),
    ),
  ],
  replace: [
    fc.record({
      regexp: pick(...PATTERNS, ...SPANNING_PATTERNS),
      replace: sometimes(pick(...TEMPLATES), 1),
      after: sometimes(pick('host a', 'port', '^host', '\\n', '# note', '(h)ost'), 4),
      before: sometimes(pick('user', 'host b', '\\d$', '\\n', 'end'), 4),
    }),
  ],
  'community.general.ini_file': [
    fc.record({
      section: pick('a', 'a', 'a', 'b', 'a b', 'new', null),
      option: pick('k', 'k', 'k', 'k', 'j', 'k.x', 'new', null),
      state: sometimes(fc.constant('absent'), 4),
      exclusive: sometimes(fc.constant(false), 3),
      allow_no_value: rarely(5),
      no_extra_spaces: rarely(5),
      create: sometimes(fc.constant(false), 4),
    }),
    fc.oneof(
      { arbitrary: fc.record({ value: pick<unknown>('1', '2', '', 'x y', 'é', 9) }), weight: 4 },
      { arbitrary: fc.record({ values: fc.array(pick('1', '2', '3', ''), { maxLength: 3 }) }), weight: 2 },
      fc.constant({}),
    ),
  ],
};

const LINES_BY_MODULE: Record<string, string[]> = { blockinfile: BLOCK_LINES, 'community.general.ini_file': INI_LINES };

/** The same seed gives the same edits. */
export function generateEdits(seed: number, count: number): EditCase[] {
  const edits = Object.entries(ARGUMENTS).map(([module, parts]) =>
    fc.record({
      module: fc.constant(module),
      args: fc.tuple(common, ...parts).map((chosen) => Object.assign({}, ...chosen)),
      before: fileOf(LINES_BY_MODULE[module] ?? PLAIN_LINES),
    }),
  );
  return fc.sample(fc.oneof(...edits), { seed, numRuns: count, unbiased: true });
}
