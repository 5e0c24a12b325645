import { UserError } from '../../errors/user-error.js';
import type { HostWriter } from '../../host/access.js';
import { scratchOnly } from '../../host/files/scratch.js';
import { defineModule, ModuleFailure, type Module, type TaskContext } from '../../modules/module.js';
import { toText } from '../../values/print.js';
import { isTruthy } from '../../values/truth.js';
import type { Fields } from '../../values/value.js';
import { LentVariables } from '../lent-variables.js';
import type { Python } from '../process/python.js';
import { decodeDict, type Wire } from '../transit.js';
import { ActionHost, type ActionQuestion, type Gathered } from './action-host.js';
import { encodeTask } from './task-transit.js';

type Outcome = { readonly result: Wire } | { readonly absent: true };

/** An action plugin, as one opaque change. In check mode the plugin runs too, and the modules that it calls predict. */
export function actionModule(python: Python, name: string): Module {
  return defineModule({
    name,
    args: {},
    takesOtherArguments: true,
    startsJobs: true,
    inspect: () => undefined,

    plan(_args, _state, task) {
      const gathered: Gathered = { effects: [], managedFiles: [] };
      const run = (writer: HostWriter): Promise<Fields> => runAction(python, name, writer, task, gathered);
      const change = { summary: `run ${name}`, opaque: true, apply: run };
      return { result: {}, changes: [{ ...change, predict: (reader) => run(scratchOnly(reader)) }], ...gathered };
    },
  });
}

async function runAction(
  python: Python,
  name: string,
  writer: HostWriter,
  task: TaskContext,
  gathered: Gathered,
): Promise<Fields> {
  const lent = new LentVariables();
  const host = new ActionHost(writer, task, gathered);
  const request = await task.evaluate(() => encodeTask(task, (value) => lent.encode(value)));
  try {
    const outcome = await python.talk<Outcome, ActionQuestion>(
      { do: 'actions.run', kind: 'action', name, variables: lent.lend(task.templater.variables), ...request },
      {
        signal: task.signal,
        answer: (question) =>
          'mapping' in question ? task.evaluate(() => lent.answer(question)) : host.answer(question),
      },
    );
    if ('absent' in outcome) throw new UserError('Ansible finds no plugin of that name');
    return fieldsOf(outcome.result);
  } catch (error) {
    if (!(error instanceof UserError) || task.signal.aborted) throw error;
    // What it changed before it failed stays changed.
    throw new ModuleFailure(
      `The action plugin '${name}' failed: ${error.message}`,
      { changed: host.hasChanged },
      error,
    );
  } finally {
    await host.cleanUp();
  }
}

function fieldsOf(wire: Wire): Fields {
  const isForUser = (key: string): boolean =>
    key === '_ansible_verbose_always' || (key !== 'invocation' && !key.startsWith('_ansible_'));
  const entries = Array.from(decodeDict(wire), ([key, value]) => [toText(key), value] as const);
  const { changed, failed, ...fields } = Object.fromEntries(entries.filter(([key]) => isForUser(key)));
  const { rc = 0n } = fields;
  // As with a module, an exit code other than 0 fails the task unless the result says otherwise.
  return { ...fields, changed: isTruthy(changed ?? false), failed: isTruthy(failed ?? (rc !== 0n && rc !== '0')) };
}
