import type { Inventory } from '../../inventory/inventory.js';
import type { Effect } from '../../modules/module.js';
import { isDict } from '../../values/value.js';
import type { HostStore } from '../../vars/host-store.js';
import type { TaskRun } from './task-run.js';
import { factsOf, type Outcome } from './outcome.js';

/** Does on the controller what a module asked for, and keeps the facts that it reported, for each of `hosts`. */
export function applyEffects(taskRun: TaskRun, outcome: Outcome, hosts: readonly string[]): void {
  const { effects, factsHost, status } = outcome;
  const facts = factsOf(outcome);
  if (status === 'skipped' || (effects.length === 0 && !isDict(facts))) return;

  const { variables } = taskRun.batch.run;
  // Found only when needed: `add_host` runs once for all hosts, and often loops over them too.
  const stores = (): HostStore[] =>
    (factsHost === undefined ? hosts : [factsHost]).map((name) => variables.storeOf(name));
  for (const effect of effects) applyEffect(taskRun, effect, stores);
  const setsVariables = effects.some(({ kind }) => kind === 'set-facts' || kind === 'include-vars');
  if (isDict(facts) && !setsVariables) for (const store of stores()) store.addFacts(facts);
}

/** Adds hosts and groups at once, since only the inventory can tell whether that changes anything. */
export function changeInventory(inventory: Inventory, host: string, effects: readonly Effect[]): boolean {
  const changes = effects.map((effect) => {
    if (effect.kind === 'add-host') return inventory.addHost(effect.name, effect.groups, effect.variables);
    return effect.kind === 'group-by' && inventory.addToGroup(host, effect.group, effect.parents);
  });
  return changes.includes(true);
}

function applyEffect({ batch: { run }, host, task }: TaskRun, effect: Effect, stores: () => HostStore[]): void {
  switch (effect.kind) {
    case 'set-facts':
      for (const store of stores()) {
        for (const [name, value] of effect.variables) store.assign('set_fact', name, value, task.position);
        if (effect.cacheable) store.addFacts(effect.variables);
      }
      return;
    case 'include-vars':
      for (const store of stores()) store.includeVars(effect.variables, task.position);
      return;
    case 'set-stats':
      return run.stats.setCustom(effect.perHost ? host.name : undefined, effect.data, effect.aggregate);
  }
}
