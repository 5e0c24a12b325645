import { UserError } from '../errors/user-error.js';
import { typeName } from '../values/print.js';
import { isWrittenByUser, TemplateText } from '../values/raw-value.js';
import { isTruthy } from '../values/truth.js';
import { OMIT } from '../values/undefined.js';
import type { Value } from '../values/value.js';
import { conditionProgram } from './compile/program.js';
import type { Expression } from './contract.js';
import { finish } from './runtime/finish.js';
import { run } from './runtime/render.js';
import type { Environment } from './runtime/scope.js';
import { isWholeTemplate } from './syntax/parse.js';

export function conditionHolds({ source, position }: Expression, environment: Environment): boolean {
  const warn = (message: string): void => environment.templater.services.warn(message, position);
  const code = source.trim();
  const written = isWholeTemplate(code) ? codeOrValue(new TemplateText(code, position), environment) : code;
  if (written === '' || written === null) {
    warn('this condition is empty, which counts as true');
    return true;
  }
  const origin = typeof written === 'string' ? { source: written, position } : undefined;
  const value = origin
    ? finish(run({ program: conditionProgram(origin, environment.services.caches), origin }, environment))
    : written;
  if (value === OMIT) throw new UserError('a condition cannot be omitted');
  if (typeof value === 'boolean') return value;
  warn(
    `this condition gives a value of type '${typeName(value)}', not a boolean; it counts as true unless empty or zero`,
  );
  return isTruthy(value);
}

/** `when: "{{ rule }}"` may give the text of a condition. It is run only if the user wrote it, never if a host did. */
function codeOrValue(template: TemplateText, environment: Environment): Value {
  const value = finish(environment.render(template, ''));
  if (typeof value !== 'string' || value === '' || isWrittenByUser(value)) return value;
  throw new UserError('this condition gives text that stands in none of your files, and such text is never evaluated', {
    hint: 'write the condition without {{ }}',
  });
}
