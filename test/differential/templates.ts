// Runs generated expressions and templates through both tools, with ours following the reference's version:
// tsx test/differential/templates.ts [--reference PATH] [--seed N] [--count N]
import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { parseArgs } from 'node:util';
import { PLAYBOOK_COMMAND, Project, ROOT, start } from '../support/project.js';
import { generateExpressions, generateTemplates, type Probe } from './templates-generate.js';
import { VARIABLES } from './templates-grammar.js';

/** Python's `repr` of the value, or the reason for a refusal. Only the fact of a refusal is compared. */
type Answer = { readonly value: string } | { readonly refusal: string };

const PROBES_IN_A_TASK = 100;
const NO_ANSWER = '=[]';

const { values: options } = parseArgs({
  options: {
    reference: { type: 'string', default: 'ansible-playbook' },
    seed: { type: 'string', default: '1' },
    count: { type: 'string', default: '5000' },
  },
});

const [seed, count] = [Number(options.seed), Number(options.count)];
const about = execFileSync(options.reference, ['--version'], { encoding: 'utf8' });
const [, version, minor] = /\[core (2\.(\d+)[^\]]*)/.exec(about) ?? [];
const isOlder = Number(minor) < 19;
const expressionsAgree = await compare('expressions', generateExpressions(seed, count, isOlder));
const templatesAgree = await compare('templates', generateTemplates(seed, Math.ceil(count / 5), isOlder));
process.exitCode = expressionsAgree && templatesAgree ? 0 : 1;

async function compare(title: string, probes: readonly Probe[]): Promise<boolean> {
  const theirs = await referenceAnswers(probes);
  const ours = await answersOf(PLAYBOOK_COMMAND, probes);
  const differing = [...probes.keys()].filter((at) => comparable(theirs[at]) !== comparable(ours[at]));
  for (const at of differing) {
    console.log(`${probes[at].inFile ? 'file ' : ''}${JSON.stringify(probes[at].source)}`);
    console.log(`  reference: ${JSON.stringify(theirs[at])}\n  conn3x:    ${JSON.stringify(ours[at])}`);
  }
  const refused = theirs.filter((answer) => 'refusal' in answer).length;
  console.log(
    `${title}: ${probes.length - differing.length} of ${probes.length} agree; the reference refuses ${refused}`,
  );
  return differing.length === 0;
}

function comparable(answer: Answer): string | undefined {
  return 'value' in answer ? answer.value : undefined;
}

/** The reference is slow, so its answers are kept. */
async function referenceAnswers(probes: readonly Probe[]): Promise<Answer[]> {
  const key = createHash('sha1')
    .update(JSON.stringify([options.reference, VARIABLES, probes]))
    .digest('hex');
  const cache = join(ROOT, 'node_modules/.cache/differential', `templates-${key}.json`);
  if (!existsSync(cache)) {
    const answers = await answersOf([options.reference], probes);
    mkdirSync(dirname(cache), { recursive: true });
    writeFileSync(cache, JSON.stringify(answers));
  }
  return JSON.parse(readFileSync(cache, 'utf8'));
}

async function answersOf(tool: readonly string[], probes: readonly Probe[]): Promise<Answer[]> {
  const project = projectFor(probes);
  const env = {
    ...process.env,
    LC_ALL: 'C.UTF-8',
    ANSIBLE_DEPRECATION_WARNINGS: 'false',
    CONN3X_ANSIBLE_VERSION: version,
  };
  const { code, stdout, stderr } = await start([...tool, '-i', 'inventory', 'site.yml'], { cwd: project.folder, env })
    .done;
  const answers = new Map<number, Answer>();
  for (const [, status, item, result] of stdout.matchAll(
    /^(ok|failed): \[h1\].*?\(item=(\d+)\) => (\{.*\}$|\{$[^]*?^\})/gm,
  )) {
    const { msg } = JSON.parse(result);
    answers.set(
      Number(item),
      status === 'ok' && msg !== NO_ANSWER ? { value: msg } : { refusal: msg.split(': ').slice(-2).join(': ') },
    );
  }
  return probes.map((probe, at) => {
    const answer = answers.get(at);
    if (answer) return answer;
    throw new Error(`${tool.join(' ')} ended with ${code}, and did not answer ${probe.source}\n${stderr.slice(-2000)}`);
  });
}

function projectFor(probes: readonly Probe[]): Project {
  const files = probes.flatMap(({ source, inFile }, at) => (inFile ? [[`${at}.j2`, source]] : []));
  const entries = probes.map(({ source, inFile }, at) => [
    at,
    inFile ? `{{ lookup('template', '${at}.j2') }}` : source,
  ]);
  const tasks = [];
  while (entries.length > 0) tasks.push(taskFor(entries.splice(0, PROBES_IN_A_TASK)));
  const play = { hosts: 'h1', gather_facts: false, vars_files: ['variables.yml'], tasks };
  return new Project({
    ...Object.fromEntries(files),
    'variables.yml': VARIABLES,
    'site.yml': JSON.stringify([play], null, 1),
  });
}

/** A value inside a list inside text prints as its `repr`, which shows types and order where JSON would not. */
function taskFor(entries: (string | number)[][]) {
  const task = { loop: entries.map(([at]) => at), ignore_errors: true };
  if (!isOlder) {
    return { ...task, debug: { msg: '={{ [probes[item | string]] }}' }, vars: { probes: Object.fromEntries(entries) } };
  }
  // Up to 2.18 a dict is rendered as a whole, and an item that fails to render ends its loop.
  const probes = Object.fromEntries(entries.map(([at, source]) => [`probe${at}`, source]));
  const answer = "={{ q('vars', 'probe' ~ item, errors='ignore') }}";
  return { ...task, debug: { msg: `{{ answer | default('${NO_ANSWER}') }}` }, vars: { ...probes, answer } };
}
