import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { createRequire } from 'node:module';
import { delimiter, resolve } from 'node:path';
import { createInterface } from 'node:readline';
import type { Settings } from '../../config/settings.js';
import type { Diff } from '../../engine/events.js';
import { UserError } from '../../errors/user-error.js';
import { fromJson } from '../../values/json.js';
import { toText } from '../../values/print.js';
import { isDict, type Dict, type Value } from '../../values/value.js';
import type { PlaybookCommandLine } from '../playbook-flags.js';
import { Results, type Observation } from './results.js';

/** How libexec/compare/conn3x_compare.py starts its lines. */
const MARK = 'conn3x-result ';
const STDERR_KEPT = 16_384;

export interface Ansible {
  readonly program: string;
  /** As `ansible-playbook [core 2.20.3]`. */
  readonly title: string;
}

export interface AnsibleRun {
  readonly results: Results;
  readonly exitCode: number | null;
  /** Its last error message, if it printed one. */
  readonly error: string | undefined;
}

/** The first `ansible-playbook` on the PATH that is not Conn3x under that name. */
export function findAnsible({ env, cwd }: Settings): Ansible {
  for (const folder of (env['PATH'] ?? '').split(delimiter).filter(Boolean)) {
    const program = resolve(cwd, folder, 'ansible-playbook');
    const { stdout, status } = spawnSync(program, ['--version'], { cwd, env, encoding: 'utf8' });
    const title = status === 0 ? /^ansible-playbook .*/m.exec(stdout)?.[0] : undefined;
    if (title !== undefined) return { program, title };
  }
  throw new UserError("--compare-with-ansible found no working ansible-playbook of Ansible's on the PATH", {
    hint: 'install ansible-core, or activate the virtual environment that has it',
  });
}

/** Runs the command line in check mode, without the flags that only Conn3x has. */
export async function runAnsible(
  { program }: Ansible,
  line: PlaybookCommandLine,
  settings: Settings,
  stop: AbortSignal | undefined,
): Promise<AnsibleRun> {
  const flags = line.given
    .filter(({ flag }) => !flag.ours)
    .map(({ flag, value }) => (value === undefined ? `--${flag.name}` : `--${flag.name}=${value}`));
  const callbacks = resolve(createRequire(import.meta.url).resolve('conn3x/package.json'), '../libexec/compare');
  const child = spawn(program, [...flags, '--check', '--diff', '--', ...line.operands], {
    cwd: settings.cwd,
    env: {
      ...settings.env,
      ANSIBLE_STDOUT_CALLBACK: 'conn3x_compare',
      ANSIBLE_CALLBACK_PLUGINS: [callbacks, ...settings.callbackPlugins].join(':'),
      ANSIBLE_NOCOLOR: '1',
      ANSIBLE_FORCE_COLOR: '0',
    },
    stdio: ['ignore', 'pipe', 'pipe'],
  });
  const interrupt = (): boolean => child.kill('SIGINT');
  stop?.addEventListener('abort', interrupt);
  const results = new Results();
  let stderr = '';
  child.stderr.setEncoding('utf8').on('data', (text: string) => (stderr = (stderr + text).slice(-STDERR_KEPT)));
  createInterface({ input: child.stdout }).on('line', (text) => {
    const fields = text.startsWith(MARK) ? fromJson(text.slice(MARK.length)) : null;
    if (isDict(fields)) results.add(observationOf(fields));
  });
  await once(child, 'close');
  stop?.removeEventListener('abort', interrupt);
  // Only the first line, since the excerpt below it may show a secret.
  const error = stderr.match(/^(?:\[ERROR\]:|ERROR!|ERROR:|ansible-playbook: error:) .*/gm)?.at(-1);
  return { results, exitCode: child.exitCode, error };
}

function observationOf(fields: Dict): Observation {
  const text = (key: string): string => toText(fields.get(key) ?? '');
  const diffs = fields.get('diffs');
  return {
    kind: text('kind') === 'item' ? 'item' : 'task',
    host: text('host'),
    name: text('name'),
    action: text('action'),
    place: text('place'),
    status: text('status'),
    message: text('message'),
    diffs: Array.isArray(diffs) ? diffs.filter(isDict).map(diffOf) : [],
  };
}

function diffOf(fields: Dict): Diff {
  const side = (value: Value | undefined): string | Dict => (isDict(value) ? value : toText(value ?? ''));
  return {
    before: side(fields.get('before')),
    after: side(fields.get('after')),
    prepared: toText(fields.get('prepared') ?? ''),
  };
}
