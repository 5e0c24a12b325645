// Runs generated file edits through both tools: tsx test/differential/edits.ts --reference PATH [--seed N] [--count N]
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { isDeepStrictEqual, parseArgs } from 'node:util';
import { PLAYBOOK_COMMAND, Project, ROOT, start } from '../support/project.js';
import { generateEdits, type EditCase } from './edits-generate.js';

interface Answer {
  readonly failed: boolean;
  readonly changed: boolean;
  readonly msg: string | null;
  readonly found: number | null;
  readonly after: string | null;
  readonly mode: string | null;
}

const { values: options } = parseArgs({
  options: {
    reference: { type: 'string', default: 'ansible-playbook' },
    seed: { type: 'string', default: '1' },
    count: { type: 'string', default: '1000' },
  },
});

const edits = generateEdits(Number(options.seed), Number(options.count));
const theirs = await referenceAnswers();
const ours = await answersOf(PLAYBOOK_COMMAND);
const unlike = edits.flatMap((edit, at) => (agree(edit, ours[at], theirs[at]) ? [] : [at]));
const differing = unlike.filter((at) => !meetsFaultOfReference(edits[at], theirs[at]));
for (const at of differing) {
  console.log(
    `${JSON.stringify(edits[at])}\n  reference: ${JSON.stringify(theirs[at])}\n  conn3x:    ${JSON.stringify(ours[at])}`,
  );
}
console.log(
  `edits: ${edits.length - unlike.length} agree, ${unlike.length - differing.length} differ on purpose, ${differing.length} differ`,
);
process.exitCode = differing.length === 0 ? 0 : 1;

/** The reference takes minutes, so its answers are kept. */
async function referenceAnswers(): Promise<Answer[]> {
  const key = createHash('sha1')
    .update(JSON.stringify([options.reference, edits]))
    .digest('hex');
  const cache = join(ROOT, 'node_modules/.cache/differential', `edits-${key}.json`);
  if (!existsSync(cache)) {
    const answers = await answersOf([options.reference]);
    mkdirSync(dirname(cache), { recursive: true });
    writeFileSync(cache, JSON.stringify(answers));
  }
  return JSON.parse(readFileSync(cache, 'utf8'));
}

async function answersOf(tool: readonly string[]): Promise<Answer[]> {
  const files = edits.flatMap(({ before }, at) => (before === null ? [] : [[`file${at}`, before]]));
  const project = new Project({ ...Object.fromEntries(files), 'site.yml': playbook() });
  const env = { ...process.env, LC_ALL: 'C.UTF-8', ANSIBLE_PIPELINING: 'true' };
  const { code, stdout, stderr } = await start([...tool, '-i', 'inventory', 'site.yml'], { cwd: project.folder, env })
    .done;
  if (code !== 0)
    throw new Error(`${tool.join(' ')} ended with ${code}:\n${stdout.slice(-1000)}${stderr.slice(-1000)}`);
  const results: Partial<Answer>[] = JSON.parse(project.read('results.json'));
  return results.map(({ failed = false, changed = false, msg = null, found = null }, at) => {
    const status = statSync(project.path(`file${at}`), { throwIfNoEntry: false });
    const file = { after: status ? project.read(`file${at}`) : null, mode: status?.mode.toString(8) ?? null };
    return { failed, changed, msg: failed ? null : msg, found, ...file };
  });
}

function playbook(): string {
  const tasks = edits.map(({ module, args }, at) => ({
    [module]: { ...args, path: `{{ playbook_dir }}/file${at}` },
    register: `result${at}`,
    ignore_errors: true,
  }));
  const results = `{{ [${tasks.map(({ register }) => register).join(', ')}] | to_json }}`;
  const report = { copy: { content: results, dest: '{{ playbook_dir }}/results.json' } };
  const vars = { ansible_python_interpreter: '/usr/bin/python3' };
  return JSON.stringify([{ hosts: 'h1', gather_facts: false, vars, tasks: [...tasks, report] }], null, 1);
}

/** On purpose, `lineinfile` and `replace` leave the CRLF of other lines alone, where the reference writes LF. */
function agree({ module, before }: EditCase, mine: Answer, reference: Answer): boolean {
  const keepsLineEnds = before?.includes('\r') && ['lineinfile', 'replace'].includes(module);
  const comparable = ({ after, msg, ...rest }: Answer) => ({
    ...rest,
    after: keepsLineEnds ? after?.replace(/\r\n?/g, '\n') : after,
    msg: msg?.replace(/\/\S*\/(?=file\d)/, ''),
  });
  return isDeepStrictEqual(comparable(mine), comparable(reference));
}

/** Without `option`, the `ini_file` of community.general 6 crashes on a value, and removes a heading too many. */
function meetsFaultOfReference({ module, args }: EditCase, reference: Answer): boolean {
  if (!module.endsWith('ini_file') || args.option !== null) return false;
  return args.state === 'absent' ? args.section === null : reference.failed && ('value' in args || 'values' in args);
}
