// Checks that imports between the folders of src/ point one way. The linter finds cycles between files.
import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { sourceFiles } from './source-files.js';

const BASE = ['errors', 'effects', 'disk', 'values'];
const INPUT = [...BASE, 'vault', 'yaml', 'template', 'config'];

/** What each folder may import. A folder names only folders above it. */
const MAY_IMPORT: Record<string, string[]> = {
  errors: [],
  effects: ['errors'],
  disk: ['errors'],
  values: ['errors', 'effects'],
  vault: BASE,
  yaml: [...BASE, 'vault'],
  template: [...BASE, 'vault', 'yaml'],
  config: BASE,
  inventory: INPUT,
  vars: [...INPUT, 'inventory', 'playbook'],
  transport: ['errors', 'values'],
  host: [...BASE, 'config', 'transport'],
  modules: [...INPUT, 'host'],
  playbook: [...INPUT, 'modules'],
  handlers: [...INPUT, 'playbook', 'vars', 'host'],
  engine: [...INPUT, 'inventory', 'vars', 'host', 'modules', 'playbook', 'handlers'],
  report: [...BASE, 'vars', 'yaml', 'config', 'engine'],
  plugins: [...INPUT, 'host', 'modules', 'inventory', 'playbook', 'vars', 'engine', 'report'],
  run: [...INPUT, 'plugins', 'inventory', 'vars', 'host', 'modules', 'playbook', 'handlers', 'engine', 'report'],
  'role-test': [...INPUT, 'host', 'modules', 'playbook', 'engine', 'report', 'run'],
  cli: [...INPUT, 'inventory', 'vars', 'plugins', 'engine', 'report', 'run', 'role-test'],
  index: [...BASE, 'vars', 'config', 'engine', 'report', 'run'],
};

const folderOf = (path: string): string => path.split('/')[1]?.replace(/\.[jt]s$/, '') ?? path;

const faults = sourceFiles('src').flatMap((path) => {
  const from = folderOf(path);
  return [...readFileSync(path, 'utf8').matchAll(/(?:from |import ?\(?)'(\.[^']+\.js)'/g)]
    .map(([, target = '']) => folderOf(join(dirname(path), target)))
    .filter((to) => to !== from && !MAY_IMPORT[from]?.includes(to))
    .map((to) => `${path}: ${from} may not import ${to}`);
});

for (const fault of faults) console.error(fault);
process.exitCode = faults.length > 0 ? 1 : 0;
