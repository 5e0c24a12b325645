import type { PreparedPlay } from '../engine/play/prepared-play.js';
import type { Run } from '../engine/run.js';
import { PlayVariables } from '../vars/play-variables.js';
import { attemptOr } from '../errors/attempt.js';
import { LoadError } from '../errors/user-error.js';
import { nativeModule } from '../modules/registry.js';
import { itemsAt } from '../playbook/fields.js';
import { metaActionOf } from '../playbook/meta-actions.js';
import type { Play, Task } from '../playbook/tree.js';
import { SureFaults, type SureFault } from '../template/analysis/sure-faults.js';
import { holdsJinja, textsIn, type RawValue } from '../values/raw-value.js';

/** A play that will run, with its hosts and the tasks that are sure to be reached. */
export interface SurePlay {
  readonly prepared: PreparedPlay;
  readonly tasks: readonly Task[];
  hosts(): readonly string[];
}

/** The native modules that bring variables of names which the task does not spell. */
const BRINGS_VARIABLES = /\.(include_vars|add_host|group_by|getent|(package|service)_facts)$/;

/**
 * Refuses an argument that is sure to fail on every host. Ansible runs a playbook whose cyclic variable is unused, or
 * is set anew before its use, so whatever may do that leaves the fault to the task.
 */
export function refuseTemplateErrors(run: Run, { prepared, tasks, hosts }: SurePlay, earlier: PreparedPlay[]): void {
  const { play } = prepared;
  const isFirst = earlier.length === 0;
  if (hasLateVariables(play, isFirst)) return;
  const quiet = { ...run.services, warn: () => {} };
  const variables = new PlayVariables(run.variables, play, play.publicRoles, new Map(), quiet);
  // An earlier play may yet write a host's files, which are read once, and a templated pattern may run a lookup.
  const sample = isFirst && textsIn(play.source.get('hosts') ?? null).length === 0 ? hosts()[0] : undefined;
  for (const task of tasks) {
    const faultOn = (host: string | undefined): SureFault | undefined => faultIn(task, variables, host);
    const found = faultOn(sample);
    if (found === undefined) continue;
    const before = tasksBefore(task, [...earlier, prepared]);
    const isLasting = (fault: SureFault | undefined): boolean =>
      fault !== undefined &&
      !fault.names.some((name) => mayBeFact(name) || before.some((other) => maySet(other, name)));
    if (isLasting(found) && hosts().length > 0 && hosts().every((host) => isLasting(faultOn(host)))) {
      throw new LoadError(found.error.message, found.error);
    }
  }
}

function faultIn({ action, scope }: Task, variables: PlayVariables, host: string | undefined): SureFault | undefined {
  const texts = action.directive || action.templated ? [] : textsIn(action.args);
  if (texts.length === 0) return undefined;
  return attemptOr(undefined, () => {
    const faults = new SureFaults(variables.visible(host, scope));
    return texts.map((text) => faults.in(text)).find(Boolean);
  });
}

function hasLateVariables({ source }: Play, isFirst: boolean): boolean {
  const isLate = ({ value }: { value: RawValue }): boolean => !isFirst || typeof value !== 'string';
  return source.has('vars_prompt') || itemsAt(source, 'vars_files').some(isLate);
}

/** All that may run before a task of the last play. */
function tasksBefore(task: Task, plays: readonly PreparedPlay[]): Task[] {
  const tasks = plays.flatMap(({ outline }) => outline.tasks.map((outlined) => outlined.task));
  return [...tasks.slice(0, tasks.lastIndexOf(task)), ...plays.flatMap(({ outline }) => outline.handlers)];
}

function mayBeFact(name: string): boolean {
  return name.startsWith('ansible_');
}

function maySet(task: Task, name: string): boolean {
  const { action, register, scope } = task;
  if (register === name) return true;
  if (action.directive === 'meta') return (metaActionOf(task) ?? 'refresh_inventory') === 'refresh_inventory';
  const module = action.directive || action.templated ? undefined : nativeModule(action.name)?.name;
  if (module === undefined || BRINGS_VARIABLES.test(module)) return true;
  if (module !== 'ansible.builtin.set_fact') return false;
  if (action.argsTemplate || scope.moduleDefaults.size > 0) return true;
  return [...action.args.keys()].map(String).some((key) => key === name || key === '_raw_params' || holdsJinja(key));
}
