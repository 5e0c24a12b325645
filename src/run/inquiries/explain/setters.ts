import { withoutEffects } from '../../../effects/evaluation.js';
import type { PreparedPlay } from '../../../engine/play/prepared-play.js';
import { attemptOr } from '../../../errors/attempt.js';
import type { Position } from '../../../errors/position.js';
import { nativeModule } from '../../../modules/registry.js';
import { itemsAt, writtenText } from '../../../playbook/fields.js';
import { writtenName } from '../../../playbook/selection.js';
import type { Scope, Task } from '../../../playbook/tree.js';
import { oneLine } from '../../../report/printable.js';
import type { Templater } from '../../../template/contract.js';
import { findFile } from '../../../template/search-path.js';
import { holdsJinja, isRawDict } from '../../../values/raw-value.js';
import { usesOf } from '../../../vars/uses.js';
import { placeOf } from './answer-text.js';

/** Something that may set variables once the run has started. */
export interface Setter {
  readonly text: string;
  /** Those that it is known to set. */
  readonly names: readonly string[];
}

const isFact = (name: string): boolean => name.startsWith('ansible_');

/** What may set one of these names, in the order of the play. */
export function settersOf(
  names: ReadonlySet<string>,
  { play, outline }: PreparedPlay,
  templaterIn: (scope: Scope) => Templater,
): Setter[] {
  const setter = (position: Position, what: string, set?: readonly string[]): Setter[] => {
    const own = set?.filter((name) => names.has(name)) ?? [];
    if (set && own.length === 0) return [];
    return [{ text: oneLine(`${placeOf(position)}: ${what}${set ? ` ${own.join(', ')}` : ''}`), names: own }];
  };
  const titled = (task: Task, what: string): string =>
    task.name === undefined ? what : `"${writtenName(task)}": ${what}`;
  const undefinedFacts = [...names].filter(
    (name) => isFact(name) && (name === 'ansible_facts' || !templaterIn(play.scope).has(name)),
  );

  const ofTask = (task: Task): Setter[] => {
    const { position, action } = task;
    const module = moduleOf(task);
    if (module === 'include_vars') {
      const loaded = namesLoadedBy(task, templaterIn(task.scope));
      return setter(
        position,
        titled(task, loaded ? 'include_vars sets' : 'include_vars reads files that are chosen at run time'),
        loaded,
      );
    }
    if (module === 'set_fact' && (action.argsTemplate || [...action.args.keys()].map(String).some(isComputed))) {
      return setter(position, titled(task, 'set_fact sets names that are computed at run time'));
    }
    if (module === 'group_by') return setter(position, titled(task, 'group_by may add group_vars'));
    if (module === 'setup' || module === 'gather_facts')
      return setter(position, titled(task, 'gathered facts may set'), undefinedFacts);
    if (action.directive === 'include_role' && action.args.get('public')) {
      const inside = outline.tasks
        .filter(({ includes }) => includes.at(-1) === task)
        .flatMap((each) => each.task.scope.role ?? []);
      const shared = inside
        .flatMap(({ defaults, vars }) => [...defaults, ...vars])
        .flatMap((dict) => [...dict.keys()].map(String));
      return setter(position, titled(task, 'a public include_role gives later tasks'), [...new Set(shared)]);
    }
    return setter(position, titled(task, `${module ?? ''} sets`), keysOf(task));
  };

  const gathers = play.source.get('gather_facts') !== false;
  const lateFiles = itemsAt(play.source, 'vars_files').filter(({ value }) => usesOf(value).some(isFact));
  return [
    ...(gathers ? setter(play.position, 'gathered facts may set', undefinedFacts) : []),
    ...lateFiles.flatMap(({ value, position }) =>
      setter(position, `the vars file ${writtenText(value)} is chosen by facts`),
    ),
    ...outline.tasks.flatMap(({ task }) => [
      ...ofTask(task),
      ...setter(task.position, titled(task, 'register sets'), task.register === undefined ? [] : [task.register]),
    ]),
    ...outline.closedIncludes.flatMap(({ task }) =>
      setter(task.position, titled(task, `${task.action.directive} loads tasks that are chosen at run time`)),
    ),
  ];
}

/** The variables that a task names and sets. */
export function namesSetBy(task: Task): string[] {
  return [...keysOf(task), ...(task.register === undefined ? [] : [task.register])];
}

function keysOf(task: Task): string[] {
  return ['set_fact', 'add_host'].includes(moduleOf(task) ?? '') ? [...task.action.args.keys()].map(String) : [];
}

function moduleOf({ action }: Task): string | undefined {
  return nativeModule(action.name)?.name.split('.').at(-1);
}

function isComputed(key: string): boolean {
  return key === '_raw_params' || holdsJinja(key);
}

/** Gives `undefined` unless the task names one file in so many words. */
function namesLoadedBy({ action: { args } }: Task, templater: Templater): string[] | undefined {
  const [file, name] = [args.get('file') ?? args.get('_raw_params'), args.get('name')];
  if (typeof name === 'string') return [name];
  if (typeof file !== 'string') return undefined;
  const path = attemptOr(undefined, () => withoutEffects(() => findFile(templater, 'vars', file)));
  const data = path === undefined ? null : attemptOr(null, () => templater.services.loadData(path));
  return isRawDict(data) ? [...data.keys()].map(String) : undefined;
}
