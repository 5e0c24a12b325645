import { attemptOr } from '../../errors/attempt.js';
import { UserError } from '../../errors/user-error.js';
import { isFailure, type Skip } from '../../handlers/contract.js';
import { writtenText } from '../../playbook/fields.js';
import type { Loop } from '../../playbook/tree.js';
import { requireVariableName } from '../../playbook/scope.js';
import { typeName } from '../../values/print.js';
import { UndefinedError } from '../../values/undefined.js';
import { dict, type Dict, type Value } from '../../values/value.js';
import { Keywords } from '../keywords.js';
import { skipOf } from './conditions.js';
import { isSet, resultOutcome, type Outcome } from './outcome.js';
import type { TaskVariables } from './task-variables.js';

export interface LoopItem {
  readonly item: Value;
  /** The loop's variables, which the item's result repeats. */
  readonly variables: Map<string, Value>;
}

export function loopControl({ control, position }: Loop, variables: TaskVariables): Keywords {
  return new Keywords((name, around) => {
    const value = around ? undefined : control.get(name);
    return value === undefined ? undefined : { value, position };
  }, variables.templater);
}

/** The items, or the outcome of a task whose `when` guards against the very variable that its loop lacks. */
export function expandLoop(loop: Loop, variables: TaskVariables): LoopItem[] | Outcome {
  try {
    return describeItems(itemsOf(loop, variables), loop, variables);
  } catch (error) {
    const skip = error instanceof UndefinedError && attemptOr(undefined, () => skipOf(variables));
    if (skip) return skip;
    throw error;
  }
}

/** A label that cannot be rendered fails nothing, and does not fall back on the item that it may be there to hide. */
export function labelOf({ control }: Loop, { templater }: TaskVariables, { item }: LoopItem): Value {
  const label = control.get('label') ?? null;
  return label === null ? item : attemptOr<Value>(writtenText(label), () => templater.resolve(label) ?? null);
}

/** The outcome of a whole loop. */
export function sumUp(loop: Loop, variables: TaskVariables, items: readonly Outcome[]): Outcome {
  if (items.length === 0) {
    const result = dict({ changed: false, skipped: true, skipped_reason: 'No items in the list', results: [] });
    const reads: Skip['reads'] = () => variables.readsOf((templater) => templater.resolve(loop.items));
    return { ...resultOutcome(result), skip: { condition: writtenText(loop.items), reads } };
  }
  const failures = items.filter(isFailure);
  const skipped = items.every(({ status }) => status === 'skipped');
  const result = dict({
    results: items.map((item) => item.result),
    skipped,
    changed: items.some((item) => isSet(item.result, 'changed')),
    failed: failures.some(({ status }) => status === 'failed') || undefined,
    unreachable: failures.some(({ status }) => status === 'unreachable') || undefined,
    msg: skipped ? 'All items skipped' : failures.length > 0 ? 'One or more items failed' : 'All items completed',
  });
  return {
    ...resultOutcome(result),
    items,
    managedFiles: items.flatMap(({ managedFiles }) => managedFiles),
    mayHaveChanged: items.some(({ mayHaveChanged }) => mayHaveChanged),
    isIgnored: failures.length > 0 && failures.every(({ isIgnored }) => isIgnored),
    isInterrupted: items.some(({ isInterrupted }) => isInterrupted),
    noLog: items.some(({ noLog }) => noLog),
    skip: items.every(({ skip }) => skip) ? items[0]?.skip : undefined,
    checkMode: items.find(({ checkMode }) => checkMode !== undefined)?.checkMode,
    unpredicted: items.some(({ unpredicted }) => unpredicted),
    notifications: [...new Set(items.flatMap(({ notifications = [] }) => notifications))],
  };
}

function itemsOf({ lookup, items, position }: Loop, { templater, task }: TaskVariables): Value[] {
  if (lookup !== undefined) return templater.loopItems(lookup, items, task.action.name);
  const value = templater.resolveLoop(items);
  if (value === undefined || Array.isArray(value)) return value ?? [];
  throw new UserError(`The \`loop\` value must resolve to a 'list', not '${typeName(value)}'.`, {
    position,
    hint: 'a lookup gives a list when it is called with query(), and a dict becomes one through dict2items',
  });
}

function describeItems(items: Value[], loop: Loop, variables: TaskVariables): LoopItem[] {
  const control = loopControl(loop, variables);
  const name = requireVariableName(control.text('loop_var') ?? 'item', loop.position);
  const indexName = control.text('index_var');
  const extended = control.flag('extended') ?? false;
  const allItems = (control.flag('extended_allitems') ?? true) ? items : undefined;
  if (variables.templater.has(name)) {
    const message = `The variable '${name}' is already in use. Set loop_var under loop_control to keep the two apart.`;
    variables.templater.services.warn(message, loop.position);
  }
  return items.map((item, index) => {
    const own = new Map<string, Value>([[name, item]]).set('ansible_loop_var', name);
    if (indexName) own.set(indexName, BigInt(index)).set('ansible_index_var', indexName);
    if (extended) own.set('ansible_loop', extendedDetails(items, index, allItems));
    return { item, variables: own };
  });
}

function extendedDetails(items: readonly Value[], index: number, allitems: Value[] | undefined): Dict {
  const { length } = items;
  return dict({
    index: BigInt(index + 1),
    index0: BigInt(index),
    first: index === 0,
    last: index === length - 1,
    length: BigInt(length),
    revindex: BigInt(length - index),
    revindex0: BigInt(length - index - 1),
    allitems,
    nextitem: items[index + 1],
    previtem: items[index - 1],
  });
}
