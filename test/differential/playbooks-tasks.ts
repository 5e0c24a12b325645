import { dirname, join } from 'node:path';
import type { Draft, Mapping, Place, Theme } from './playbooks-draft.js';

type Maker = (place: Place, draft: Draft) => Mapping;

const DEEPEST = 3;
const ANYWHERE: readonly Maker[] = [probe, setFact, defaulted, notifier];
const NESTING: readonly Maker[] = [block, taskFile, taskFile, roleTask, roleTask];
const BY_THEME: Record<Theme, readonly Maker[]> = {
  variables: [probe, probe, includeVars, registered],
  roles: [probe, roleMeta],
  search: [lookups, lookups, firstFound, dataAsVars, leaf, leaf, leaf],
  delegation: [delegated, delegated, delegated, delegated, includeVars, probe],
  failures: [failure, failure, failure, failure, reachesHost, hostMeta],
};

export function tasksFor(place: Place, draft: Draft, most: number): Mapping[] {
  const nesting = NESTING.filter((maker) => place.depth < DEEPEST && (maker !== roleTask || place.roles.length > 0));
  const moreBlocks = draft.theme === 'failures' && place.depth < DEEPEST ? [block, block] : [];
  const makers = [...ANYWHERE, ...BY_THEME[draft.theme], ...nesting, ...moreBlocks];
  return draft.some(Math.ceil(most / 2), most, () => draft.among(makers)(place, draft));
}

function probe(_place: Place, draft: Draft): Mapping {
  return { ...draft.probe(), ...draft.maybe(30, () => ({ vars: draft.variables(draft.name('task')) })) };
}

function setFact(_place: Place, draft: Draft): Mapping {
  const name = draft.name('fact');
  const cacheable = draft.maybe(20, () => ({ cacheable: true }));
  return { name, set_fact: { [draft.among(['v1', 'v2'])]: name, ...draft.variables(name, 20), ...cacheable } };
}

function registered(_place: Place, draft: Draft): Mapping {
  const name = draft.name('register');
  return { name, debug: { msg: name }, register: 'm' };
}

function includeVars({ playFolder }: Place, draft: Draft): Mapping {
  const name = draft.name('loaded');
  draft.write(join(playFolder, 'vars', `${name}.yml`), draft.variables(name, 50));
  const behaviour = draft.maybe(30, () => ({ hash_behaviour: draft.among(['merge', 'replace']) }));
  return { name, include_vars: { file: `${name}.yml`, ...behaviour } };
}

/** Its message comes from `module_defaults`. */
function defaulted(_place: Place, draft: Draft): Mapping {
  const name = draft.name('defaulted');
  return { name, [draft.among(['debug', 'ansible.builtin.debug'])]: {}, ...draft.moduleDefaults(name) };
}

function notifier(_place: Place, draft: Draft): Mapping {
  return { name: draft.name('notify'), assert: { that: true, quiet: true }, changed_when: true, notify: 'changed' };
}

function block(place: Place, draft: Draft): Mapping {
  const label = draft.name('block');
  const inside = { ...place, depth: place.depth + 1 };
  const part = (): Mapping[] => [draft.probe(), ...(draft.chance(50) ? tasksFor(inside, draft, 1) : [])];
  const isAboutFailures = draft.theme === 'failures';
  return {
    block: [...tasksFor(inside, draft, 2), draft.probe()],
    ...draft.maybe(isAboutFailures ? 60 : 0, () => ({ rescue: part() })),
    ...draft.maybe(isAboutFailures ? 50 : 10, () => ({ always: part() })),
    ...draft.maybe(50, () => ({ vars: draft.variables(label) })),
    ...draft.keywords(label),
  };
}

function taskFile(place: Place, draft: Draft): Mapping {
  const label = draft.name('tasks');
  const name = join(draft.theme === 'search' ? draft.among(['.', 'a', 'b', 'tasks']) : '.', `${label}.yml`);
  const file = join(draft.among([place.base, dirname(place.file)]), name);
  draft.write(file, [...tasksFor({ ...place, file, depth: place.depth + 1 }, draft, 2), draft.probe()]);
  return includeOrImport('tasks', label, { file: name }, draft);
}

function roleTask({ roles }: Place, draft: Draft): Mapping {
  const label = draft.name('role');
  const from = (part: string): Mapping => draft.maybe(12, () => ({ [`${part}_from`]: 'other' }));
  const args = {
    name: draft.among(roles),
    ...draft.maybe(30, () => ({ public: draft.chance(60) })),
    ...draft.maybe(20, () => ({ allow_duplicates: false })),
    ...from('tasks'),
    ...from('vars'),
    ...from('defaults'),
  };
  return includeOrImport('role', label, args, draft);
}

function includeOrImport(kind: 'tasks' | 'role', name: string, args: Mapping, draft: Draft): Mapping {
  const vars = draft.maybe(50, () => ({ vars: draft.variables(name) }));
  if (draft.chance(45)) return { name, [`import_${kind}`]: args, ...vars, ...draft.keywords(name) };
  const applied = (): Mapping => ({
    apply: {
      ...draft.keywords(`${name}-apply`),
      ...draft.maybe(40, () => ({ vars: draft.variables(`${name}-apply`) })),
    },
  });
  return {
    name,
    [`include_${kind}`]: { ...args, ...draft.maybe(30, applied) },
    ...vars,
    ...draft.maybe(12, () => ({ loop: [`${name}-1`, `${name}-2`] })),
    ...draft.maybe(12, () => ({ when: draft.onSomeHosts() })),
    ...(draft.theme === 'roles' && draft.maybe(40, () => ({ tags: draft.among(['a', 'b', 'always']) }))),
  };
}

function roleMeta({ base, playFolder }: Place, draft: Draft): Mapping {
  return {
    name: draft.name('meta'),
    meta: base === playFolder ? 'flush_handlers' : draft.among(['flush_handlers', 'end_role']),
  };
}

function lookups(_place: Place, draft: Draft): Mapping {
  const found = ['file', 'template', 'first_found', 'fileglob'].map(
    (lookup) => `{{ lookup('${lookup}', 'data.yml') }}`,
  );
  return { name: draft.name('lookups'), debug: { msg: found } };
}

function firstFound(_place: Place, draft: Draft): Mapping {
  const action = draft.among([{ debug: { msg: 'found' } }, { include_vars: '{{ item }}' }]);
  return { name: draft.name('first'), ...action, with_first_found: ['absent.yml', 'data.yml'] };
}

function dataAsVars(_place: Place, draft: Draft): Mapping {
  return { block: [{ name: draft.name('data'), include_vars: 'data.yml' }, draft.probe()] };
}

function leaf(_place: Place, draft: Draft): Mapping {
  return { name: draft.name('leaf'), [draft.among(['include_tasks', 'import_tasks'])]: 'leaf.yml' };
}

function delegated(place: Place, draft: Draft): Mapping {
  const task = draft.among([probe, setFact, setFact, includeVars])(place, draft);
  const looped = (): Mapping => ({ delegate_to: '{{ item }}', loop: ['h3', 'h1'] });
  return { ...task, ...draft.delegation(), ...draft.maybe(20, looped), ...draft.maybe(20, () => ({ run_once: true })) };
}

function failure(_place: Place, draft: Draft): Mapping {
  const where = draft.onSomeHosts();
  const how = draft.among<Mapping>([
    { fail: {}, when: where },
    { assert: { that: `not (${where})`, quiet: true } },
    { debug: { msg: 'judged' }, failed_when: where },
    { debug: { msg: '{{ absent }}' }, when: where },
    { fail: {}, when: [where, 'entry == 1'], loop: [1, 2], loop_control: { loop_var: 'entry' } },
  ]);
  return { name: draft.name('failure'), ...how, register: 'last', ...draft.maybe(15, () => ({ ignore_errors: true })) };
}

/** With `any_errors_fatal`, `ignore_unreachable` differs on purpose. */
function reachesHost(place: Place, draft: Draft): Mapping {
  if (!draft.losesHost) return failure(place, draft);
  return {
    name: draft.name('reach'),
    raw: 'true',
    ...draft.maybe(draft.isFatal ? 0 : 30, () => ({ ignore_unreachable: true })),
  };
}

/** Under `free`, what one host does to the others depends on timing. */
function hostMeta(_place: Place, draft: Draft): Mapping {
  const forAll = draft.strategy === 'linear' ? ['end_play', 'end_batch', 'clear_host_errors'] : [];
  const meta = draft.among(['flush_handlers', 'flush_handlers', 'end_host', 'end_host', ...forAll]);
  return { name: draft.name('meta'), meta, ...(meta === 'end_host' && { when: draft.onSomeHosts() }) };
}
