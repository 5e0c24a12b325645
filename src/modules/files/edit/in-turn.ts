import type { HostReader, HostWriter } from '../../../host/access.js';
import type { Fields } from '../../../values/value.js';
import type { ArgumentSpec, ArgumentsOf } from '../../arguments.js';
import type { Change, Module, Plan } from '../../module.js';
import { afterSomeChange, beforeAnyChange } from '../failure.js';

interface EditModule<Spec extends ArgumentSpec, State> extends Omit<Module<Spec, State>, 'inspect'> {
  inspect(args: ArgumentsOf<Spec>, reader: HostReader): Promise<State>;
}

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
      const replan = async (reader: HostReader): Promise<Plan> => {
        const fresh = await module.inspect(args, reader);
        return task.evaluate(() => module.plan(args, fresh, task));
      };
      return { ...plan, changes: inTurn(plan, readAt, replan) };
    },
  };
}

/** The first change applies them all in one turn. The others stay for their diffs. */
function inTurn(plan: Plan, readAt: number, replan: (reader: HostReader) => Promise<Plan>): Change[] {
  let changed = true;
  const applyInTurn = (writer: HostWriter): Promise<Fields> =>
    writer.editLock(plan.managedFiles?.[0] ?? '').hold(readAt, async (isStale) => {
      const current = isStale ? await beforeAnyChange(replan(writer)) : plan;
      changed = current.changes.length > 0;
      return { ...(await applyAll(current, writer)), changed };
    });
  return plan.changes.map((change, index) => ({
    ...change,
    apply: index === 0 ? applyInTurn : async () => ({ changed }),
  }));
}

async function applyAll({ result, changes }: Plan, writer: HostWriter): Promise<Fields> {
  let fields = result;
  for (const [index, change] of changes.entries()) {
    const applied = change.apply(writer);
    fields = { ...fields, ...(await (index === 0 ? applied : afterSomeChange(applied))) };
  }
  return fields;
}
