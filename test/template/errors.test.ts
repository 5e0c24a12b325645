import { expect } from 'chai';
import { Project } from '../support/project.js';
import { fuzz } from '../support/fuzz.js';
import { faultOf, templaterOver } from '../support/templater.js';

const faultOfVariable = (yaml: string) => faultOf(() => templaterOver(yaml).templater.variable('value'));

describe('errors in templates', () => {
  it('point at an undefined variable in the YAML text that uses it', () => {
    expect(faultOfVariable('value: "{{ url }}"\nurl: "http://{{ host }}:{{ prot }}"\nhost: a')).to.equal(
      [
        "vars.yml:2:28: 'prot' is undefined",
        '   2 | url: "http://{{ host }}:{{ prot }}"',
        '     |                            ^^^^',
      ].join('\n'),
    );
  });

  it('find the line inside a block of YAML', () => {
    const yaml = 'a: {b: 1}\nvalue: |\n  {{ a.b }}\n  {% if a.b %}\n  {{ a.b.b }}\n  {% endif %}\n';

    expect(faultOfVariable(yaml)).to.match(/^vars.yml:5:10: object of type 'int' has no attribute 'b'/);
  });

  it('name the included file and its line, with CRLF and a header too', () => {
    const project = new Project({
      'main.j2': "#jinja2: lstrip_blocks: True\n{% include 'part.j2' %}\n",
      'part.j2': 'one\r\ntwo\r\n  {{ missing | upper }}\r\n',
    });

    expect(faultOf(() => templaterOver().templater.renderFile(project.path('main.j2')))).to.include(
      "part.j2:3:6: 'missing' is undefined",
    );
  });

  it('name the variables of a cycle', () => {
    const yaml = 'value: "{{ a.url }}"\na: {url: "{{ b }}"}\nb: "{{ value }}"';

    expect(faultOfVariable(yaml)).to.include('a variable refers to itself: value -> a.url -> b -> value');
  });

  for (const [source, message] of [
    ['{{ 1 + }}', '1:16: Syntax error in template: expected an expression, got the end of the tag'],
    ['a {% if 1 %}', "1:14: Syntax error in template: this 'if' has no 'endif'"],
    ['{% for a in b %}{% endif %}', "hint: the innermost open tag is 'for', which needs 'endfor'"],
    ['{% inculde 1 %}', 'hint: did you mean "include"?'],
    ['{{ (1 }}', "unexpected '}', expected ')'"],
    ["{{ 'a }}", '1:12: Syntax error in template: this string is never closed'],
    ['{{ a', "this tag is never closed with '}}'"],
    ['{{ 1 | defualt }}', 'hint: did you mean "default"?'],
    ['{{ 1 + 1 / 0 }}', '1:18: division by zero'],
    ["{{ 'a' | round }}", "1:18: The filter plugin 'ansible.builtin.round' failed: "],
    ['{{ range(3) }}', 'hint: add "| list"'],
    ['{% set a = {} %}{% set a.b = 1 %}', 'hint: make it one with {% set a = namespace() %}'],
    ['#jinja2: trim_block: True\\n', 'hint: did you mean "trim_blocks"?'],
  ]) {
    it(`say of ${source}: ${message}`, () => {
      expect(faultOfVariable(`value: "${source}"`)).to.include(message);
    });
  }
});

describe('limits of templates', () => {
  const chain = (link: (next: string) => string, length: number) =>
    [...Array.from({ length }, (_, at) => `v${at}: "${link(`v${at + 1}`)}"`), `v${length}: x`].join('\n');

  for (const [what, source, message, yaml] of [
    ['50,000 nested brackets', `{{ ${'['.repeat(50_000)}${']'.repeat(50_000)} }}`, 'nested more than 200 levels'],
    ['nested signs', `{{ ${'-'.repeat(500)}1 }}`, 'nested more than 200 levels'],
    ['nested statements', '{% if 1 %}'.repeat(500), 'nested more than 200 levels'],
    ['a chain that would fill the stack', `{{ 1${'+1'.repeat(30_000)} }}`, 'more than 500 operators'],
    ['a huge range', '{{ range(10 ** 12) | list }}', 'more than 1000000 items'],
    ['a huge text', "{{ 'a' * 10 ** 10 }}", 'more than 134217728 characters'],
    ['a huge integer', '{{ 9 ** (9 ** 9) }}', 'more than 100000 digits'],
    ['endless loops', '{% set r = [0] * 9999 %}{% for a in r %}{% for b in r %}{% endfor %}{% endfor %}', 'steps'],
    ['an endless macro', '{% macro m() %}{{ m() }}{% endmacro %}{{ m() }}', 'more than 150 deep: m -> m'],
    ['a long chain of variables', '{{ v0 }}', 'more than 150 deep', chain((next) => `{{ ${next} }}`, 200)],
    ['a text that doubles', '{{ v0 }}', 'characters', chain((next) => `{{ ${next} }}{{ ${next} }}`, 40)],
    ['a dict that holds itself', '{{ d }}', 'holds itself', 'd: {a: "{{ d }}"}'],
  ]) {
    it(`refuse ${what}`, () => {
      expect(faultOf(() => templaterOver(yaml).render(source))).to.include(message);
    });
  }

  const doubled =
    '{% set n = namespace(a=1, b=1) %}{% for i in range(60) %}' +
    '{% set n.a = [n.a, n.a] %}{% set n.b = [n.b, n.b] %}{% endfor %}';

  for (const use of ["n.a ~ ''", 'n.a | to_json', 'n.a | to_nice_yaml', 'n.a == n.b', 'n.a | flatten']) {
    it(`refuse ${use} of a list that was doubled 60 times`, () => {
      expect(faultOf(() => templaterOver().render(`${doubled}{{ ${use} }}`))).to.match(/more than \d+ (parts|steps)/);
    }).timeout(30_000);
  }

  it('refuse a file that includes or extends itself', () => {
    const project = new Project({ 'a.j2': "{% include 'a.j2' %}", 'b.j2': "{% extends 'b.j2' %}" });

    for (const name of ['a.j2', 'b.j2']) {
      expect(faultOf(() => templaterOver().templater.renderFile(project.path(name)))).to.include('more than 150 deep');
    }
  });

  it('let a loop grow a list over 10,000 hosts', () => {
    const source = '{% set n = namespace(a=[]) %}{% for h in range(10000) %}{% set n.a = n.a + [h] %}{% endfor %}';

    expect(templaterOver().render(`${source}{{ n.a | length }}`)).to.equal(10_000n);
  });
});

describe('any text gives a value or our own error', () => {
  const { templater, render } = templaterOver('a: [1, x]\nd: {k: "{{ a }}"}');
  const code = `a d u 1 0x 1.5 'x' " \\ none ( ) [ ] { } , : . | ~ + - * ** / % == < = not in is if else and
    range namespace default length append items format defined`
    .split(/\s+/)
    .map((piece) => `${piece} `);
  const tags =
    `if a|elif u|else|endif|for x in a|for x, y in d recursive|endfor|set x = d|set x|endset|set x.y = 1|macro m(x)|
    endmacro|call m()|endcall|filter upper|endfilter|with x = 1|endwith|raw|endraw|block b|endblock|include a|extends u|
    import u as x|from u import x`
      .split(/\|\s*/)
      .map((tag) => `{% ${tag} %}`);

  it('as an expression', () => fuzz(code, (source) => templater.evaluate({ source })));

  it('as a condition', () => fuzz([...code, '{{ ', ' }}'], (source) => templater.holds({ source }), 1000));

  for (const tag of ['set', 'import', 'from', 'include', 'for', 'macro', 'call', 'with']) {
    it(`in the tag ${tag}`, () => {
      const pieces = 'x x ( ) , = . | 1 in as import with context if %}{%'.split(' ').map((piece) => `${piece} `);
      fuzz(pieces, (text) => render(text === '' ? '{{ 1 }}' : `{% ${tag} ${text} %}{% end${tag} %}`), 300);
    });
  }

  it('as a template', () => {
    const pieces = [
      ...tags,
      '{{ x }}',
      '{{ m(1) }}',
      '{{ loop(x) }}',
      '{{',
      '}}',
      '{%-',
      '+%}',
      '{#',
      '#}',
      '\n',
      '#jinja2:',
    ];
    fuzz(pieces, render);
  });
});
