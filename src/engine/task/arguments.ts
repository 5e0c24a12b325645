import { attempt, attemptOr } from '../../errors/attempt.js';
import { UserError } from '../../errors/user-error.js';
import { inActionGroup } from '../../modules/action-groups.js';
import type { ModuleSearch } from '../../modules/module.js';
import { nativeModule } from '../../modules/registry.js';
import type { Sources } from '../../playbook/loading.js';
import { defaultsKey } from '../../playbook/scope.js';
import type { PlayHead, Task } from '../../playbook/tree.js';
import { toText, typeName } from '../../values/print.js';
import { isRawDict, TemplateText, type RawDict, type RawValue } from '../../values/raw-value.js';
import { UndefinedError } from '../../values/undefined.js';
import { isDict } from '../../values/value.js';
import { lineOf } from '../../vars/play-magic.js';
import type { TaskView } from './view.js';

const GROUP = 'group/';

export function moduleNameOf({ task: { action }, templater }: TaskView): string {
  return action.templated ? toText(templater.resolve(action.templated.name) ?? '') : action.name;
}

export function searchOf({ scope }: Task, play: PlayHead, { roleFolders }: Sources): ModuleSearch {
  const ownRoles = lineOf(scope.role).map(({ folder }) => folder);
  return { folders: [...new Set([...ownRoles, play.folder, ...roleFolders])], collections: scope.collections };
}

/** A call's arguments, not yet rendered: `module_defaults`, then `args`, then the module's own. */
export function argumentsOf(view: TaskView, module: string): RawDict {
  const { action, scope } = view.task;
  const own = action.templated ? action.templated.argsFor(module) : action.args;
  if (scope.moduleDefaults.size === 0 && action.argsTemplate === undefined) return own;

  const { run, play } = view.batch;
  const ofGroups = [...scope.moduleDefaults]
    .filter(([name]) => name.startsWith(GROUP))
    .filter(([name]) =>
      inActionGroup(module, name.slice(GROUP.length), searchOf(view.task, play, run.sources), run.settings),
    )
    .map(([, defaults]) => defaults);
  const key = defaultsKey(module);
  const ofSetup = key === 'ansible.builtin.gather_facts' ? scope.moduleDefaults.get(defaultsKey('setup')) : undefined;
  const below = [ofSetup, ...ofGroups, scope.moduleDefaults.get(key), action.argsTemplate];
  // `debug: "{{ arguments }}"` gives all of its own in one template.
  const whole = nativeModule(module)?.takesCommandLine ? undefined : own.get('_raw_params');
  const given = whole instanceof TemplateText ? attemptOr(null, () => view.templater.resolve(whole)) : undefined;
  const above = isRawDict(given) ? [...given, ...[...own].filter(([name]) => name !== '_raw_params')] : own;
  return new Map([...below.flatMap((layer) => (layer ? [...asDict(layer, view)] : [])), ...above]);
}

export function environmentOf({ task, templater, batch }: TaskView): Record<string, string> | undefined {
  if (task.scope.environment.length === 0) return undefined;
  const variables = new Map<string, string>();
  for (const layer of task.scope.environment) {
    const value = attempt(() => templater.resolve(layer) ?? null);
    // A play's `environment` may use the facts that this very task is to gather.
    if (value instanceof UndefinedError && task === batch.play.gatherFacts) continue;
    if (value instanceof UserError) throw value;
    for (const part of Array.isArray(value) ? value : [value]) {
      if (isDict(part)) for (const [name, item] of part) variables.set(toText(name), toText(item));
      else if (part !== null && part !== '') {
        batch.run.services.warn(
          `"environment" is passed over: it is ${typeName(part)}, and not a mapping`,
          task.position,
        );
      }
    }
  }
  return Object.fromEntries(variables);
}

function asDict(layer: RawValue, { templater, task }: TaskView): RawDict {
  const value = isRawDict(layer) ? layer : (templater.resolve(layer) ?? new Map());
  if (isRawDict(value)) return value;
  throw new UserError("Task args must resolve to a 'dict'.", { position: task.position });
}
