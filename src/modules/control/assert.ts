import { UserError } from '../../errors/user-error.js';
import { toText, typeName } from '../../values/print.js';
import { TemplateText, type RawValue } from '../../values/raw-value.js';
import type { Value } from '../../values/value.js';
import { arg } from '../arguments.js';
import { defineModule, type TaskContext } from '../module.js';
import { comparedValues } from './compared-values.js';

const message = arg.custom<Value>('string or list of strings', (value) => {
  if ([value].flat().every((line) => typeof line === 'string')) return value;
  throw new UserError(`must be a string or a list of strings, got: ${typeName(value)}`);
});

export const assert = defineModule({
  name: 'ansible.builtin.assert',
  args: {
    that: arg.unrendered(),
    fail_msg: message.alias('msg').default('Assertion failed'),
    success_msg: message.default('All assertions passed'),
    quiet: arg.boolean().default(false),
  },
  isAction: () => true,

  inspect: () => undefined,

  plan({ that, fail_msg, success_msg, quiet }, _state, task) {
    const assertion = firstFalse(Array.isArray(that) ? that : [that], task);
    const result =
      assertion === undefined ? { msg: success_msg } : { failed: true, assertion, evaluated_to: false, msg: fail_msg };
    const compared = typeof assertion === 'string' ? comparedValues(assertion, task.templater) : [];
    return { result, changes: [], showsResult: !quiet, hint: compared.join('\n') || undefined };
  },
});

function firstFalse(conditions: readonly RawValue[], task: TaskContext): Value | undefined {
  for (const condition of conditions) {
    const found = falsePartOf(condition, task);
    if (found !== undefined) return found;
  }
  return undefined;
}

function falsePartOf(condition: RawValue, task: TaskContext): Value | undefined {
  const { templater, position } = task;
  const isText = condition instanceof TemplateText && !isOneTemplate(condition.source);
  const value = isText ? condition.source : (templater.resolve(condition) ?? null);
  if (typeof value === 'boolean') return value ? undefined : false;
  if (Array.isArray(value)) return firstFalse(requireWritten(value, task), task);
  const written = condition instanceof TemplateText ? condition : { source: toText(value ?? ''), position };
  return templater.holds(written) ? undefined : written.source;
}

function isOneTemplate(source: string): boolean {
  return /^\{\{(?:(?!\{\{).)*\}\}$/s.test(source.trim());
}

/** A computed list may hold what a host printed, which is never evaluated. */
function requireWritten(conditions: Value[], { templater }: TaskContext): Value[] {
  if (conditions.every((condition) => typeof condition !== 'string' || templater.services.isWrittenByUser(condition)))
    return conditions;
  throw new UserError(
    'this list holds a condition that stands in none of your files, and such text is never evaluated',
    {
      hint: 'list the conditions under "that"',
    },
  );
}
