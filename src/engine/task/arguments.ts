import { attempt, attemptOr } from '../../errors/attempt.js';
import { UserError } from '../../errors/user-error.js';
import { inActionGroup } from '../../modules/action-groups.js';
import type { ModuleSearch } from '../../modules/module.js';
import { nativeModule } from '../../modules/registry.js';
import type { Sources } from '../../playbook/loading.js';
import { moduleDefaultsKey } from '../../playbook/scope.js';
import type { PlayHead, Task } from '../../playbook/tree.js';
import { toText, typeName } from '../../values/print.js';
import { isRawDict, TemplateText, type RawDict, type RawValue } from '../../values/raw-value.js';
import { UndefinedError } from '../../values/undefined.js';
import { isDict } from '../../values/value.js';
import { lineOf } from '../../vars/play-magic.js';
import type { OpenPlay } from '../play/open-play.js';
import type { TaskVariables } from './task-variables.js';

type InPlay = Pick<OpenPlay, 'run' | 'play'>;

const GROUP = 'group/';

export function moduleNameOf({ task: { action }, templater }: TaskVariables): string {
  return action.templated ? toText(templater.resolve(action.templated.name) ?? '') : action.name;
}

export function searchOf({ scope }: Task, play: PlayHead, { roleFolders }: Sources): ModuleSearch {
  const ownRoles = lineOf(scope.role).map(({ folder }) => folder);
  return { folders: [...new Set([...ownRoles, play.folder, ...roleFolders])], collections: scope.collections };
}

/** A call's arguments, not yet rendered: `module_defaults`, then `args`, then the module's own. */
export function argumentsOf(inPlay: InPlay, variables: TaskVariables, module: string): RawDict {
  const { action, scope } = variables.task;
  const own = action.templated ? action.templated.argsFor(module) : action.args;
  if (scope.moduleDefaults.size === 0 && action.argsTemplate === undefined) return own;

  // `debug: "{{ arguments }}"` gives all of its own in one template.
  const whole = nativeModule(module)?.takesCommandLine ? undefined : own.get('_raw_params');
  const given = whole instanceof TemplateText ? attemptOr(null, () => variables.templater.resolve(whole)) : undefined;
  const above = isRawDict(given) ? [...given, ...[...own].filter(([name]) => name !== '_raw_params')] : own;
  const args = action.argsTemplate ? asDict(action.argsTemplate, variables) : [];
  return new Map([...defaultsOf(inPlay, variables, module), ...args, ...above]);
}

/** What `module_defaults` gives a module, by its groups and by its name. */
export function defaultsOf({ run, play }: InPlay, variables: TaskVariables, module: string): RawDict {
  const { task } = variables;
  const { moduleDefaults } = task.scope;
  const isInGroup = (name: string): boolean =>
    name.startsWith(GROUP) &&
    inActionGroup(module, name.slice(GROUP.length), searchOf(task, play, run.sources), run.settings);
  const key = moduleDefaultsKey(module);
  const keys = [
    ...(key === 'ansible.builtin.gather_facts' ? [moduleDefaultsKey('setup')] : []),
    ...[...moduleDefaults.keys()].filter(isInGroup),
    key,
  ];
  return new Map(keys.flatMap((name) => [...asDict(moduleDefaults.get(name) ?? new Map(), variables)]));
}

export function environmentOf(
  { play }: InPlay,
  { task, templater }: TaskVariables,
): Record<string, string> | undefined {
  if (task.scope.environment.length === 0) return undefined;
  const environment = new Map<string, string>();
  // A play's `environment` may use the facts that are yet to be gathered. Its other entries apply all the same.
  const entries = task.scope.environment.flatMap((layer): RawValue[] =>
    isRawDict(layer) ? Array.from(layer, (entry) => new Map([entry])) : [layer],
  );
  for (const entry of entries) {
    const value = attempt(() => templater.resolve(entry) ?? null);
    if (value instanceof UndefinedError && (task === play.gatherFacts || value.message.includes('ansible_env')))
      continue;
    if (value instanceof UserError) throw value;
    for (const part of Array.isArray(value) ? value : [value]) {
      if (isDict(part)) for (const [name, item] of part) environment.set(toText(name), toText(item));
      else if (part !== null && part !== '') {
        templater.services.warn(`"environment" is ignored: it is ${typeName(part)}, and not a mapping`, task.position);
      }
    }
  }
  return Object.fromEntries(environment);
}

function asDict(layer: RawValue, { templater, task }: TaskVariables): RawDict {
  const value = isRawDict(layer) ? layer : (templater.resolve(layer) ?? new Map());
  if (isRawDict(value)) return value;
  throw new UserError("Task args must resolve to a 'dict'.", { position: task.position });
}
