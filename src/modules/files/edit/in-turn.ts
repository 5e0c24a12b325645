import pLimit, { type LimitFunction } from 'p-limit';
import type { HostReader, HostWriter } from '../../../host/access.js';
import type { Fields } from '../../../values/value.js';
import type { ArgumentSpec, ArgumentsOf } from '../../arguments.js';
import type { Change, Module, Plan, TaskContext } from '../../module.js';

interface EditModule<Spec extends ArgumentSpec, State> extends Omit<Module<Spec, State>, 'inspect'> {
  inspect(args: ArgumentsOf<Spec>, reader: HostReader): Promise<State>;
}

interface Turns {
  readonly queue: LimitFunction;
  lastWrite: number;
}

/** By machine and path. It must span all tasks of all hosts, and so no one call can own it. */
const turnsByFile = new Map<string, Turns>();

/**
 * Defines a module that reads a file, edits it and writes it back. Hosts that share a machine, as under
 * `delegate_to`, all read before any writes, and would undo each other. So they write in turn, and one whose
 * reading has gone stale makes its edit again.
 */
export function defineEdit<const Spec extends ArgumentSpec, State>(
  module: EditModule<Spec, State>,
): Module<Spec, { state: State; readAt: number }> {
  return {
    ...module,
    async inspect(args, reader) {
      const readAt = performance.now();
      return { state: await module.inspect(args, reader), readAt };
    },
    plan(args, { state, readAt }, task) {
      const plan = module.plan(args, state, task);
      const replan = async (reader: HostReader): Promise<Plan> =>
        module.plan(args, await module.inspect(args, reader), task);
      return { ...plan, changes: inTurn(plan, readAt, replan, task) };
    },
  };
}

/** The first change applies them all in one turn. The others stay for their diffs. */
function inTurn(
  plan: Plan,
  readAt: number,
  replan: (reader: HostReader) => Promise<Plan>,
  task: TaskContext,
): Change[] {
  let changed = true;
  const applyInTurn = (writer: HostWriter): Promise<Fields> => {
    const turns = turnsOf(`${task.target().machineKey} ${plan.managedFiles?.[0]}`);
    return turns.queue(async () => {
      const current = turns.lastWrite < readAt ? plan : await replan(writer);
      changed = current.changes.length > 0;
      try {
        return { ...(await applyAll(current, writer)), changed };
      } finally {
        turns.lastWrite = performance.now();
      }
    });
  };
  return plan.changes.map((change, index) => ({
    ...change,
    apply: index === 0 ? applyInTurn : async () => ({ changed }),
  }));
}

function turnsOf(file: string): Turns {
  const turns = turnsByFile.get(file) ?? { queue: pLimit(1), lastWrite: 0 };
  turnsByFile.set(file, turns);
  return turns;
}

async function applyAll({ result, changes }: Plan, writer: HostWriter): Promise<Fields> {
  let fields = result;
  for (const change of changes) fields = { ...fields, ...(await change.apply(writer)) };
  return fields;
}
