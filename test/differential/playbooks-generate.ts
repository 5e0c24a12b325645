import { dirname, join } from 'node:path';
import { Draft, type Mapping, type Place, type Theme } from './playbooks-draft.js';
import { tasksFor } from './playbooks-tasks.js';

const THEMES: readonly Theme[] = ['variables', 'roles', 'search', 'delegation', 'failures'];
const ROLES = ['r1', 'r2', 'r3', 'r4'];

/** The files of one conformance case. The same seed gives the same case on every machine. */
export function generateCase(seed: number): { theme: Theme; files: Map<string, string> } {
  const theme = THEMES[seed % THEMES.length];
  const draft = new Draft(seed, theme);
  writeInventory(draft);
  const plays = playsIn('.', draft);
  if (draft.chance(25)) {
    draft.write('sub/site.yml', playsIn('sub', draft));
    plays.push({ import_playbook: 'sub/site.yml', ...draft.maybe(50, () => ({ vars: draft.variables('import') })) });
  }
  draft.write('site.yml', plays);
  if (theme === 'search') scatterFiles(draft);
  writeInvocation(draft);
  return { theme, files: draft.files };
}

function writeInventory(draft: Draft): void {
  const own = (name: string): Mapping => draft.variables(`inventory-${name}`, 20);
  const lost = draft.losesHost && { ansible_connection: 'ssh', ansible_ssh_executable: '/bin/sh' };
  // `sh -c 'exit 255'` stands for an ssh that cannot connect.
  const noLogin = lost && { ...lost, ansible_ssh_args: "-c 'exit 255'" };
  draft.write('inventory', {
    all: {
      vars: { ansible_connection: 'local', ansible_python_interpreter: '/usr/bin/python3', ...own('all') },
      children: {
        web: {
          vars: own('web'),
          hosts: { h1: own('h1') },
          children: { edge: { vars: own('edge'), hosts: { h2: { ...noLogin } } } },
        },
        db: {
          vars: { ...own('db'), ...draft.maybe(30, () => ({ ansible_group_priority: 5 })) },
          hosts: { h1: {}, h3: own('h3') },
        },
      },
    },
  });
}

function writeInvocation(draft: Draft): void {
  const flags = ['-i inventory site.yml'];
  if (draft.chance(15)) {
    draft.write('extra.yml', draft.variables('extra'));
    flags.push('-e @extra.yml');
  }
  if (draft.theme === 'roles' && draft.chance(25)) flags.push(draft.among(['--tags a', '--skip-tags a', '--tags a,b']));
  // Where hosts go their own way, the reference prints an `included` line under the banner of any host's task.
  if (draft.strategy !== 'linear') flags.push("| grep -v '^included'");
  draft.files.set('runs', `${flags.join(' ')}\n`);
  const settings = [
    ...(draft.chance(30) ? ['ANSIBLE_HASH_BEHAVIOUR=merge'] : []),
    ...(draft.chance(15) ? [`ANSIBLE_PRIVATE_ROLE_VARS=${draft.chance(50)}`] : []),
  ];
  draft.files.set('case.env', settings.join('\n'));
  if (draft.strategy !== 'linear') draft.files.set('per-host', '');
}

function playsIn(folder: string, draft: Draft): Mapping[] {
  for (const name of ['group_vars/all', 'group_vars/web', 'group_vars/edge', 'host_vars/h1', 'host_vars/h3']) {
    if (draft.chance(30)) draft.write(join(folder, `${name}.yml`), draft.variables(join(folder, name)));
  }
  const roles = ROLES.slice(0, { variables: 3, roles: 4, search: 3, delegation: 1, failures: 2 }[draft.theme]);
  const place: Place = { playFolder: folder, base: folder, file: join(folder, 'site.yml'), roles, depth: 0 };
  roles.forEach((role, index) => writeRole(role, { ...place, roles: roles.slice(index + 1) }, draft));
  return draft.some(1, folder === '.' ? 2 : 1, () => play(place, draft));
}

function play(place: Place, draft: Draft): Mapping {
  const { theme, strategy } = draft;
  const name = draft.name('play');
  const varsFile = (): string => {
    const file = `${draft.name('file')}.yml`;
    for (const folder of draft.among([['vars'], ['.'], ['vars', '.']])) {
      draft.write(join(place.playFolder, folder, file), draft.variables(join(folder, file)));
    }
    return file;
  };
  return {
    name,
    hosts: {
      failures: 'all',
      delegation: 'web',
      variables: draft.among(['h1', 'h1', 'web']),
      roles: 'h1',
      search: 'h1',
    }[theme],
    gather_facts: false,
    strategy,
    ...draft.maybe(50, () => ({ vars: draft.variables(name) })),
    ...draft.maybe(30, () => ({ vars_files: draft.some(1, 2, varsFile) })),
    ...draft.moduleDefaults(name),
    ...(theme === 'failures' && failureKeywords(draft)),
    ...draft.maybe(25, () => ({ pre_tasks: tasksFor(place, draft, 1) })),
    roles: draft.some(theme === 'roles' ? 1 : 0, 2, () => roleEntry(place, draft)),
    tasks: [...tasksFor(place, draft, 4), draft.probe()],
    ...draft.maybe(20, () => ({ post_tasks: tasksFor(place, draft, 1) })),
    handlers: [handler('play', draft)],
  };
}

/** `max_fail_percentage` is left out: with `always` and with `force_handlers` it differs on purpose. */
function failureKeywords(draft: Draft): Mapping {
  return {
    ...draft.maybe(25, () => ({ serial: draft.among([1, 2, '50%']) })),
    ...draft.maybe(25, () => ({ force_handlers: true })),
    ...(draft.isFatal && { any_errors_fatal: true }),
  };
}

function writeRole(role: string, outside: Place, draft: Draft): void {
  const folder = join(outside.playFolder, 'roles', role);
  for (const part of ['defaults', 'vars']) {
    if (draft.chance(65)) draft.write(join(folder, part, 'main.yml'), draft.variables(`${role}-${part}`));
    draft.write(join(folder, part, 'other.yml'), draft.variables(`${role}-other-${part}`));
  }
  const mostDependencies = outside.roles.length === 0 ? 0 : draft.theme === 'roles' ? 2 : 1;
  draft.write(join(folder, 'meta/main.yml'), {
    dependencies: draft.some(0, mostDependencies, () => roleEntry(outside, draft)),
    ...draft.maybe(15, () => ({ allow_duplicates: true })),
  });
  const base = join(folder, 'tasks');
  const inside = { ...outside, base, file: join(base, 'main.yml'), depth: 1 };
  draft.write(inside.file, [draft.probe(), ...(draft.chance(70) ? tasksFor(inside, draft, 2) : [])]);
  draft.write(join(base, 'other.yml'), [draft.probe()]);
  if (draft.chance(50)) draft.write(join(folder, 'handlers/main.yml'), [handler(role, draft)]);
}

function roleEntry({ roles }: Place, draft: Draft): Mapping {
  const label = draft.name('entry');
  return {
    role: draft.among(roles),
    ...draft.maybe(20, () => draft.variables(`${label}-parameter`)),
    ...draft.maybe(20, () => ({ vars: draft.variables(label) })),
    ...draft.keywords(label),
  };
}

function handler(owner: string, draft: Draft): Mapping {
  const fails = draft.theme === 'failures' && draft.chance(20);
  return {
    ...draft.probe(),
    name: `handler of ${owner}`,
    listen: 'changed',
    ...(fails && { failed_when: draft.onSomeHosts() }),
  };
}

/** Puts files of one name in many directories, each with its own path as content, so that the output shows which won. */
function scatterFiles(draft: Draft): void {
  const folders = new Set([...draft.files.keys()].map((file) => dirname(file)));
  for (const file of draft.files.keys()) if (file.endsWith('meta/main.yml')) folders.add(dirname(dirname(file)));
  for (const folder of [...folders].filter((name) => !/(meta|defaults|vars)$/.test(name))) {
    // The directory of a playbook is searched from everywhere, so nothing is missing.
    const has = (subfolder: string): boolean =>
      (subfolder === '.' && ['.', 'sub'].includes(folder)) || draft.chance(15);
    for (const subfolder of ['.', 'files', 'templates', 'vars', 'tasks']) {
      const path = (name: string): string => join(folder, subfolder, name);
      if (has(subfolder)) draft.write(path('data.yml'), { v1: path('data.yml') });
      if (has(subfolder)) draft.write(path('leaf.yml'), [{ name: 'leaf', debug: { msg: path('leaf.yml') } }]);
    }
  }
}
