import { UserError } from '../errors/user-error.js';
import { typeName } from '../values/print.js';
import { isTruthy } from '../values/truth.js';
import { OMIT } from '../values/undefined.js';
import type { Expression } from './contract.js';
import type { Environment } from './runtime/frame.js';

const SPELLS_FALSE = /^\s*(?:false|no|off|0)\s*$/i;

export function conditionHolds(condition: Expression, environment: Environment): boolean {
  const { rules, services } = environment;
  const value = rules.condition(condition, environment);
  if (typeof value === 'boolean') return value;
  if (value === OMIT) throw new UserError('a condition cannot be omitted');
  const holds = value === undefined || isTruthy(value);
  const { allowBrokenConditionals, strictConditions } = services.followed;
  if (allowBrokenConditionals) return holds;

  const fault = `this condition ${value === undefined ? 'is empty' : `gives a value of type '${typeName(value)}', not a boolean`}`;
  if (typeof value === 'string' && SPELLS_FALSE.test(value)) {
    throw new UserError('this condition gives text that spells false, and any text but an empty one counts as true', {
      hint: 'add "| bool"',
    });
  }
  if (allowBrokenConditionals === false || (strictConditions && rules.wantsBooleans)) {
    throw new UserError(fault, { hint: 'compare it with something, or add "| bool" or "is truthy"' });
  }
  if (rules.wantsBooleans) {
    const outcome = value === undefined ? 'it counts as true' : 'it counts as true unless empty or zero';
    services.warn(`${fault}, which Ansible refuses since 2.19; ${outcome}`, condition.position);
  }
  return holds;
}
