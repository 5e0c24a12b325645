import { StepFailure } from '../../host/files/steps.js';
import type { Fields } from '../../values/value.js';
import { ModuleFailure, type Plan } from '../module.js';

/** Plans, and has a failure carry these fields, whether it comes now or while a change is applied. */
export function failingWith(fields: Fields, makePlan: () => Plan): Plan {
  const rethrow = (error: unknown): never => {
    if (error instanceof ModuleFailure) throw new ModuleFailure(error.message, { ...fields, ...error.fields });
    throw error instanceof StepFailure ? new ModuleFailure(error.message, fields) : error;
  };
  try {
    const plan = makePlan();
    return {
      ...plan,
      changes: plan.changes.map((change) => ({ ...change, apply: (writer) => change.apply(writer).catch(rethrow) })),
    };
  } catch (error) {
    return rethrow(error);
  }
}
