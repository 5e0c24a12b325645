import { truncateSync } from 'node:fs';
import { expect } from 'chai';
import { LIMITS } from '../../src/errors/limits.js';
import { describePosition } from '../../src/errors/position.js';
import { describeFault, LoadError, UserError } from '../../src/errors/user-error.js';
import { repr } from '../../src/values/print.js';
import { TemplateText } from '../../src/values/raw-value.js';
import { encrypt, Keyring } from '../../src/vault/keyring.js';
import { FileLoader } from '../../src/yaml/file-loader.js';
import { parseYaml, parseYamlData } from '../../src/yaml/parse.js';
import { fuzz } from '../support/fuzz.js';
import { Project } from '../support/project.js';

const SECRET = { label: 'default', password: Buffer.from('password') };
const parse = (text, options?) => parseYaml({ path: 'f.yml', text }, options);

function faultOf(step) {
  try {
    step();
  } catch (error) {
    expect(error).to.be.instanceOf(UserError);
    return describeFault(error);
  }
  return expect.fail('it was not refused');
}

describe('YAML', () => {
  const values = [
    ['[yes, Off, y, ~, null, ""]', "[True, False, 'y', None, None, '']"],
    ['[0644, 0o644, 0x1f, 1_000, 1:30, 08]', "[420, '0o644', 31, 1000, 90, '08']"],
    ['[1.10, 1e3, 1.0e+3, -.inf, 1.2.3]', "[1.1, '1e3', 1000.0, -inf, '1.2.3']"],
    ['[2024-01-02, !!str 1, !!float 1]', "[datetime.date(2024, 1, 2), '1', 1.0]"],
    ['{"a": 1e3, "b": 12345678901234567890}', "{'a': 1000.0, 'b': 12345678901234567890}"],
    ['- &a {x: 1, z: 1}\n- {z: 2, <<: *a}', "[{'x': 1, 'z': 1}, {'x': 1, 'z': 2}]"],
    ['a:\n  b: [\n1,\n]\n  c: "x\ny"', "{'a': {'b': [1], 'c': 'x y'}}"],
    ['\uFEFFa: |\r\n  x\r\n  y\r\n', "{'a': 'x\\ny\\n'}"],
    ['- a:\t[1,\t"x\ty"\t]\n  b: {c:\t1}', "[{'a': [1, 'x\\ty'], 'b': {'c': 1}}]"],
    ['"x\\\n\n  y\\\n  z"', "'x\\nyz'"],
    ['a: |\n  x', "{'a': 'x'}"],
    ['# only a comment', 'None'],
  ];
  for (const [text, printed] of values) {
    it(`reads ${JSON.stringify(text)} as PyYAML does`, () => expect(repr(parse(text))).to.equal(printed));
  }

  it('trusts the templates of a file, but not under !unsafe or in data', () => {
    const [trusted, unsafe, nested] = parse('["{{ a }}", !unsafe "{{ a }}", !unsafe ["{{ a }}"]]');

    expect(trusted).to.be.instanceOf(TemplateText);
    expect([unsafe, nested[0], parseYamlData('"{{ a }}"')]).to.deep.equal(['{{ a }}', '{{ a }}', '{{ a }}']);
  });

  it('keeps positions true after under-indented brackets', () => {
    expect(describePosition(parse('a:\n  b: [\n1]\nc:   2').valuePosition('c'))).to.equal('f.yml:4:6');
  });

  it('lets the last of two equal keys win, with a warning or an error as set', () => {
    const warnings = [];
    const warn = (message, position) => warnings.push(describeFault({ message, position }).split('\n')[0]);

    expect(parse('a: 1\na: 2', { warn }).get('a')).to.equal(2n);
    expect(warnings).to.deep.equal(['f.yml:2:1: the key "a" appears twice in one mapping; the last value is used']);
    expect(() => parse('a: 1\na: 2', { duplicateKeys: 'error' })).to.throw(LoadError);
  });

  const faults = [
    ['a:\n\tb: 1', /^f.yml:2:\d.*indent with spaces/s],
    ['a:\u00a01\nb: 2', /^f.yml:2:\d.*no-break space/s],
    ['```yaml\na: 1\n```', /^f.yml:1:1.*Markdown fences/s],
    ['a: {{ b }}', /^f.yml:1:4.*must be in quotes/s],
    ['a: b: c', /^f.yml:1:\d.*holds ": " must be in quotes/s],
    ['a: *.txt', /^f.yml:1:4.*put it in quotes/s],
    ['a: !secret b', /^f.yml:1:4: this tag is unknown/],
    ['a: 1\n---\nb: 2', /^f.yml:3:1: expected one YAML document/],
    ['&a [*a]', /^f.yml:1:5: this alias lies inside/],
  ] as const;
  for (const [text, fault] of faults) {
    it(`refuses ${JSON.stringify(text)} with its place`, () => expect(faultOf(() => parse(text))).to.match(fault));
  }

  it('gives a value or our own error for any text', () => {
    const pieces = [
      ...'\n\t []{},"\'|>#?a1',
      ': ',
      '- ',
      '&a ',
      '*a',
      '<<',
      '!!int ',
      '!unsafe ',
      '!!set ',
      '---',
      '2024-13-01',
    ];
    fuzz(pieces, parse);
  });
});

describe('limits on YAML', () => {
  it('refuse an alias bomb', () => {
    const levels = Array.from({ length: 30 }, (_, n) => `l${n + 1}: &l${n + 1} [${`*l${n},`.repeat(9)}]`);

    expect(faultOf(() => parse(['l0: &l0 x', ...levels].join('\n')))).to.match(/^f.yml:\d+:\d+: .*aliases expanded/);
  });

  for (const opening of ['[', '{"a":', '- ']) {
    it(`refuse ${opening} nested 50,000 deep`, () => {
      expect(faultOf(() => parse(opening.repeat(50_000)))).to.match(/^f.yml:1:\d+: .*nested more than 200 deep/);
    });
  }

  it('refuse nesting that aliases make', () => {
    const levels = Array.from({ length: 300 }, (_, n) => `- &l${n + 1} [*l${n}]`);

    expect(faultOf(() => parse(['- &l0 x', ...levels].join('\n')))).to.match(/nested more than 200 deep/);
  });

  it('refuse a large file by its name', () => {
    const project = new Project({ 'big.yml': '' });
    truncateSync(project.path('big.yml'), LIMITS.fileBytes + 1);
    const files = new FileLoader({ vault: new Keyring([]) });

    expect(faultOf(() => files.loadData(project.path('big.yml')))).to.match(
      /big.yml is larger than the limit of 32 MiB/,
    );
  });
});

describe('the file loader', () => {
  const files = new FileLoader({ vault: new Keyring([SECRET]) });

  it('sees a file change', () => {
    const project = new Project({ f: 'a' });
    const first = files.loadData(project.path('f'));
    project.write({ f: 'bb' });

    expect([first, files.loadData(project.path('f'))]).to.deep.equal(['a', 'bb']);
  });

  it('names the place of a byte that is not UTF-8', () => {
    const project = new Project({ f: Buffer.from('a: 1\nb: caf\xe9', 'latin1') });

    expect(faultOf(() => files.loadData(project.path('f')))).to.match(/f:2:7: this is not UTF-8/);
  });

  it('shows nothing of an encrypted file that does not parse', () => {
    for (const text of ['a: hunter2: b', 'a: !hunter2 b', 'a: *hunter2', 'a: !!int hunter2', 'a: "\\hunter2"']) {
      const project = new Project({ f: encrypt(Buffer.from(text), SECRET) });

      expect(faultOf(() => files.loadData(project.path('f'))))
        .to.match(/f:1:\d+/)
        .and.not.include('unter2');
    }
  });

  it('opens a !vault value only when it is used, and never as a template', () => {
    const text = `a: !vault ${JSON.stringify(encrypt(Buffer.from('{{ inside }}'), SECRET))}`;
    const locked = parse(text).get('a');

    expect(faultOf(() => locked.open())).to.match(/^f.yml:1:\d+: cannot decrypt this !vault value/);
    expect(files.parseText('f.yml', text).get('a').open()).to.equal('{{ inside }}');
  });
});
