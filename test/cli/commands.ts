import { join } from 'node:path';
import { type Project, ROOT, start } from '../support/project.js';

export const script = (name: 'adhoc' | 'inventory' | 'playbook') => join(ROOT, `dist/cli/${name}.js`);

/** One of our commands, as a shell would start it. */
export const shellWords = (name: Parameters<typeof script>[0]) => `'${process.execPath}' '${script(name)}'`;

export function runIn(project: Project, name: Parameters<typeof script>[0], args: string[], env = {}) {
  const base = {
    PATH: process.env.PATH,
    HOME: project.folder,
    LANG: 'C.UTF-8',
    CONN3X_ANSIBLE_VERSION: '2.20.3',
    CONN3X_STATE_DIR: project.path('state'),
  };
  return start([process.execPath, script(name), '-i', 'inventory', ...args], {
    cwd: project.folder,
    env: { ...base, ...env },
  }).done;
}
