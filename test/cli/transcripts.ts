import { cpSync, existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { ROOT, start, temporaryFolder } from '../support/project.js';

export const FIXTURES = join(ROOT, 'test/cli/fixtures');
const CASES = join(ROOT, 'test/conformance');

/** Command lines to run in a copy of a folder. */
export interface Session {
  folder: string;
  lines: string[];
}

const linesOf = (path: string) => (existsSync(path) ? readFileSync(path, 'utf8').split('\n').filter(Boolean) : []);

export const fixtureSession = (name: string) => ({
  folder: join(FIXTURES, name),
  lines: linesOf(join(FIXTURES, name, 'commands')),
});

/** `--list` and `--graph` of each inventory that a conformance case brings along, by the case's name. */
export function conformanceSessions(cases = CASES) {
  const folders = readdirSync(cases, { recursive: true, encoding: 'utf8' })
    .filter((path) => path.endsWith('/site.yml') && existsSync(join(cases, dirname(path), 'expected.txt')))
    .map((path) => join(cases, dirname(path)))
    .sort();
  const sessions = new Map<string, Session>();
  for (const folder of folders) {
    const runs = linesOf(join(folder, 'runs'));
    const flags = (runs.length > 0 ? runs : ['-i inventory']).map((run) =>
      (run.match(/(?<!\S)(-i|--inventory|--vault-id|--vault-password-file)[ =]('[^']*'|\S+)/g) ?? []).join(' '),
    );
    const hasOwn = ['inventory', 'group_vars', 'host_vars', 'ansible.cfg'].some((name) =>
      existsSync(join(folder, name)),
    );
    const own = [...new Set(flags)].filter((words) => hasOwn || !/^-i inventory( --vault.*)?$/.test(words));
    const lines = own.flatMap((words) => [`${words} --list`, `${words} --graph`]);
    if (lines.length > 0) sessions.set(relative(cases, folder), { folder, lines });
  }
  return sessions;
}

/** What each line prints on stdout, and its exit code. Each tool words its errors in its own way, so they are left out. */
export async function transcriptOf(tool: string, { folder, lines }: Session) {
  const cwd = temporaryFolder();
  cpSync(folder, cwd, { recursive: true, verbatimSymlinks: true });
  const own = linesOf(join(folder, 'case.env')).map((line) => line.split(/=(.*)/, 2));
  const env = {
    PATH: process.env.PATH,
    HOME: cwd,
    LANG: 'C.UTF-8',
    CONN3X_ANSIBLE_VERSION: '2.20.3',
    CONN3X_STATE_DIR: join(cwd, 'state'),
    ...Object.fromEntries(own),
  };
  const fallback = `test -e inventory || printf '[web]\\nh1\\nh2\\n[db]\\nh3\\n' > inventory`;
  let transcript = '';
  for (const line of lines) {
    const { stdout, code } = await start(['sh', '-c', `${fallback}; ${tool} ${line}`], { cwd, env }).done;
    const shown = stdout
      .replace(/^(\[ERROR\]|An exception occurred)[^]*?(?=^\S+ \| [A-Z])/gm, '')
      .replace(/^usage: [^]*/, '')
      .replace(/(UNREACHABLE!:).*/g, '$1')
      .replaceAll(cwd, 'FOLDER');
    transcript += `$ ${line}\n${shown}${shown === '' || shown.endsWith('\n') ? '' : '\n'}exit ${code}\n`;
  }
  return transcript;
}
