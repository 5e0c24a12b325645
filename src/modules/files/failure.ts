import { UserError } from '../../errors/user-error.js';
import { StepFailure } from '../../host/files/steps.js';
import type { Fields } from '../../values/value.js';
import { ModuleFailure, NothingChanged, type Change, type Plan } from '../module.js';

/** Plans, and has a failure carry these fields, whether it comes now or while a change is applied. */
export function failingWith(fields: Fields, makePlan: () => Plan): Plan {
  try {
    const plan = makePlan();
    return { ...plan, changes: plan.changes.map((change) => withFailureFields(change, fields)) };
  } catch (error) {
    throw withFields(error, fields);
  }
}

/** For a change that runs one script. Its failure also tells whether the host is as it was. */
export function withFailureFields(change: Change, fields: Fields = {}): Change {
  const fail = (error: unknown): never => {
    throw withFields(error, fields);
  };
  return { ...change, apply: (writer) => change.apply(writer).catch(fail) };
}

function withFields(error: unknown, fields: Fields): unknown {
  if (error instanceof StepFailure)
    return new (error.changedNothing ? NothingChanged : ModuleFailure)(error.message, fields);
  if (!(error instanceof ModuleFailure)) return error;
  return new (error instanceof NothingChanged ? NothingChanged : ModuleFailure)(error.message, {
    ...fields,
    ...error.fields,
  });
}

/** For the part of a change that comes before its first write to the host. */
export async function beforeAnyChange<Result>(work: Promise<Result>): Promise<Result> {
  try {
    return await work;
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    const fields = error instanceof ModuleFailure ? error.fields : {};
    throw new NothingChanged(error.message, fields, { hint: error.hint, cause: error });
  }
}

/** For a later part, whose failure leaves what the earlier ones did. */
export async function afterSomeChange<Result>(work: Promise<Result>): Promise<Result> {
  try {
    return await work;
  } catch (error) {
    throw error instanceof NothingChanged ? new ModuleFailure(error.message, error.fields) : error;
  }
}
