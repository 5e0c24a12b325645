import { UserError } from '../../errors/user-error.js';
import type { Arguments } from '../../values/arguments.js';
import { toText, typeName } from '../../values/print.js';
import { isTruthy } from '../../values/truth.js';
import { isUndefined } from '../../values/undefined.js';
import type { Value } from '../../values/value.js';
import type { FilterTable } from './table.js';

export const logicFilters: FilterTable = {
  default: { withUndefined: withDefault },
  d: { withUndefined: withDefault },
  mandatory: { withUndefined: mandatory },
  ternary: { withUndefined: ternary },
  type_debug: { withUndefined: typeName },
  bool: (input) => input === 1 || /^(?:yes|on|1|true)$/i.test(toText(input)),
};

function withDefault(input: Value, args: Arguments): Value {
  const fallback = args.value('default_value', '');
  const replacesFalse = args.flag('boolean');
  return isUndefined(input) || (replacesFalse && !isTruthy(input)) ? fallback : input;
}

function mandatory(input: Value, args: Arguments): Value {
  const message = args.optional('msg');
  if (!isUndefined(input)) return input;
  if (message !== undefined) throw new UserError(toText(message));
  const name = /^'.*'(?= is undefined$)|(?<= has no attribute ).+$/.exec(input.message)?.[0];
  throw new UserError(`Mandatory variable ${name === undefined ? '' : `${name} `}not defined.`, {
    hint: input.message,
  });
}

function ternary(input: Value, args: Arguments): Value {
  const [ifTrue, ifFalse, ifNone] = [args.value('true_val'), args.value('false_val'), args.optional('none_val')];
  if (input === null && ifNone !== undefined) return ifNone;
  return isTruthy(input) ? ifTrue : ifFalse;
}
