import { spawn } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));
export const PLAYBOOK_COMMAND = [process.execPath, join(ROOT, 'dist/cli/playbook.js')];

const LOCAL_INVENTORY = '[web]\nh1\nh2\n\n[db]\nh3\n\n[all:vars]\nansible_connection=local\n';

const folders: string[] = [];
process.on('exit', () => {
  for (const folder of folders) rmSync(folder, { recursive: true, force: true });
});

/** A folder that is removed when the tests end. */
export function temporaryFolder() {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'conn3x-spec-')));
  folders.push(folder);
  return folder;
}

/** Starts a program. `done` gives its exit code and all that it printed. */
export function start([program, ...args]: string[], { cwd = ROOT, env = process.env, input = '' } = {}) {
  const child = spawn(program, args, { cwd, env });
  const printed = { stdout: '', stderr: '' };
  child.stdout.setEncoding('utf8').on('data', (text) => (printed.stdout += text));
  child.stderr.setEncoding('utf8').on('data', (text) => (printed.stderr += text));
  child.stdin.on('error', () => {}).end(input);
  const done = new Promise<{ code: number | null; stdout: string; stderr: string }>((resolve, reject) => {
    child.on('error', reject).on('close', (code) => resolve({ code, ...printed }));
  });
  return { child, printed, done };
}

/** Playbooks in a temporary folder. Unless one is given, `inventory` has h1 and h2 in `web` and h3 in `db`, all local. */
export class Project {
  readonly folder = temporaryFolder();
  /** Where hosts keep owed handlers, so that no test leaves any on this machine or finds another's. */
  readonly stateDir = `${temporaryFolder()}/state`;

  constructor(files: Record<string, string | Buffer> = {}) {
    this.write({ inventory: LOCAL_INVENTORY, ...files });
  }

  path(name: string) {
    return join(this.folder, name);
  }

  write(files: Record<string, string | Buffer>) {
    for (const [name, content] of Object.entries(files)) {
      mkdirSync(dirname(this.path(name)), { recursive: true });
      writeFileSync(this.path(name), content);
    }
  }

  read(name: string) {
    return readFileSync(this.path(name), 'utf8');
  }

  /** `prefix` is a command that runs the rest of its arguments, such as `nsenter`. */
  start(args = ['-i', 'inventory', 'site.yml'], { env = {}, prefix = [] as string[], input = '' } = {}) {
    const base = {
      PATH: process.env.PATH,
      HOME: this.folder,
      LANG: 'C.UTF-8',
      CONN3X_ANSIBLE_VERSION: '2.20.3',
      CONN3X_STATE_DIR: this.stateDir,
    };
    return start([...prefix, ...PLAYBOOK_COMMAND, ...args], { cwd: this.folder, env: { ...base, ...env }, input });
  }

  run(...args: Parameters<Project['start']>) {
    return this.start(...args).done;
  }
}

/** One host's line of the recap, as numbers. */
export function recapOf(stdout: string, host: string) {
  const line = stdout.split('\n').find((text) => text.startsWith(`${host} `) && text.includes(': ok='));
  return Object.fromEntries([...(line ?? '').matchAll(/(\w+)=(\d+)/g)].map(([, name, count]) => [name, Number(count)]));
}

/** The names in the `RUNNING HANDLER` banners, in order. */
export function handlersRun(stdout: string) {
  return [...stdout.matchAll(/^RUNNING HANDLER \[(.*)\] \*+$/gm)].map(([, name]) => name);
}
