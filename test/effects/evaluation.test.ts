import { existsSync, readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect } from 'chai';
import { awaited, EffectRefused, evaluate, recorded, withoutEffects } from '../../src/effects/evaluation.js';
import { compilePattern } from '../../src/values/regex.js';
import { Project } from '../support/project.js';
import { templaterOver } from '../support/templater.js';

function inProject(files = {}) {
  const project = new Project(files);
  return { project, ...templaterOver('{}', {}, { cwd: project.folder }) };
}

const rejection = (promise: Promise<unknown>) =>
  promise.then(
    () => expect.fail('it did not fail'),
    (error) => error,
  );

async function until(holds: () => boolean) {
  while (!holds()) await sleep(10);
}

describe('an evaluation', () => {
  it('makes each effect once, also those inside another', async () => {
    const made: string[] = [];
    const quick = (name: string) => recorded(() => (made.push(name), name));
    const slow = (name: string) => awaited(async () => (made.push(name), name));

    const result = await evaluate(() => [quick('a'), recorded(() => quick('b') + slow('c')), quick('d'), slow('e')]);

    expect([result, made]).to.deep.equal([['a', 'bc', 'd', 'e'], [...'abcde']]);
  });

  it("gives no effect another's answer when a later pass takes another way", async () => {
    let passes = 0;
    const echo = (key: string) => awaited(async () => key, key);

    expect(await evaluate(() => (++passes === 1 ? echo('first') : echo('second')))).to.equal('second');
  });

  it('waits even if the work swallows the interruption', async () => {
    const work = () => {
      try {
        return awaited(async () => 'answer');
      } catch {
        return 'swallowed';
      }
    };
    expect(await evaluate(work)).to.equal('answer');
  });

  it('keeps what a template drew, read and failed at from one pass to the next', async () => {
    const { project, render, warnings } = inProject({ note: 'old' });
    const drawn = "[(2**64) | random, range(50) | shuffle, now().isoformat(), lookup('file', 'note'), 'new' is exists]";
    const source = `{% set drawn = ${drawn} | to_json %}{{ lookup('file', 'absent', errors='warn') }}
      {{- lookup('pipe', 'sleep 0.1; echo new | tee new > note; echo ' ~ drawn | quote) == drawn }}`;

    expect(await evaluate(() => render(source))).to.equal(true);
    expect([project.read('note'), new Set(warnings).size]).to.deep.equal(['new\n', 1]);
  });

  it('takes far fewer passes than a loop has lookups', async () => {
    const { project, render } = inProject();
    const source = `{% for n in range(300) %}{{ range(2000) | sum and lookup('pipe', 'echo ' ~ n ~ ' >> log') }}{% endfor %}`;
    let passes = 0;

    await evaluate(() => (passes++, render(source)));

    expect(project.read('log').trim().split('\n').map(Number)).to.deep.equal([...Array(300).keys()]);
    expect(passes).to.be.below(150);
  });

  it('lets lookups overlap', async () => {
    const { render } = inProject();
    const meet = (own: string, other: string) =>
      evaluate(() =>
        render(`{{ lookup('pipe', 'touch ${own}; until [ -e ${other} ]; do sleep 0.02; done; echo met') }}`),
      );

    expect(await Promise.all([meet('a', 'b'), meet('b', 'a')])).to.deep.equal(['met', 'met']);
  });

  it('leaves no process of a lookup that is aborted', async () => {
    const { project, render } = inProject({ job: "sh -c 'echo $$ > draft; mv draft pid; exec sleep 600' | cat" });
    const controller = new AbortController();
    const ended = rejection(evaluate(() => render("{{ lookup('pipe', 'sh job') }}"), controller.signal));
    await until(() => existsSync(project.path('pid')));
    const status = `/proc/${project.read('pid').trim()}/status`;

    controller.abort('enough');

    expect(await ended).to.equal('enough');
    await until(() => {
      try {
        return /^State:\tZ/m.test(readFileSync(status, 'utf8'));
      } catch {
        return true;
      }
    });
  });

  const endless = {
    'a pattern that backtracks': `{{ ('a' * 60 ~ '!') is match('^(\\w+\\s?)+$') }}`,
    "one that JavaScript's engine cannot run": `{{ ('a' * 60 ~ '!') | regex_replace('^(a*)*\\1$', '') }}`,
    'a pattern of many wildcards': `{{ ('a' * 500) is search('a.*a.*a.*a.*a.*a.*a.*b') }}`,
    'a password hash': `{{ 'a' | password_hash('sha512', rounds=999999999) }}`,
    'a filter of quadratic cost': '{{ range(300000) | batch(1) | unique | length }}',
  };
  for (const [what, source] of Object.entries(endless)) {
    it(`hears its signal during ${what}`, async () => {
      const { render } = templaterOver();
      const controller = new AbortController();
      setTimeout(() => controller.abort('enough'), 300);
      expect(await rejection(evaluate(() => render(source), controller.signal))).to.equal('enough');
    });
  }

  it('gets the answer of a slow match from its thread', async () => {
    const work = () => compilePattern('^(?:(a+)+$|(a+)!)').search(`${'a'.repeat(25)}!`)?.groups[2]?.length;
    expect([await evaluate(work), work()]).to.deep.equal([25, 25]);
  });

  it('refuses every effect when it looks ahead, even one whose failure is ignored', () => {
    const { project, render } = inProject({ note: '' });
    const effects = [
      "lookup('pipe', 'touch ran', errors='ignore')",
      "lookup('file', 'note')",
      "lookup('password', 'ran')",
      "lookup('random_choice', 1, 2)",
      "'*' | fileglob",
      "'note' is file",
      '9 | random',
      'now()',
      "'%Y' | strftime",
      "'a' | password_hash",
    ];
    for (const code of effects)
      expect(() => withoutEffects(() => render(`{{ ${code} }}`)), code).to.throw(EffectRefused);
    expect(existsSync(project.path('ran'))).to.equal(false);
    expect(withoutEffects(() => render("{{ [1] | random(seed='a') }}{{ lookup('list', 2) }}"))).to.equal('12');
  });

  it("uses the run's directory and environment", () => {
    const { folder } = new Project({ 'a.txt': '' });
    const { render } = templaterOver('{}', {}, { cwd: folder, env: { HOME: '/home/ann', WORD: 'own' } });
    const words = "lookup('env', 'WORD'), lookup('pipe', 'echo $WORD'), '$WORD' | expandvars, '~' | expanduser";

    expect(render(`{{ [${words}, '*.txt' | fileglob, 'a.txt' is file, 'a.txt' | realpath] }}`)).to.deep.equal([
      'own',
      'own',
      'own',
      '/home/ann',
      ['a.txt'],
      true,
      `${folder}/a.txt`,
    ]);
  });
});
