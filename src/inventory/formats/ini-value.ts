import { attempt } from '../../errors/attempt.js';
import type { Position } from '../../errors/position.js';
import { UserError } from '../../errors/user-error.js';
import { pythonLiteral } from '../../values/python-literal.js';
import { trustedText, type RawValue } from '../../values/raw-value.js';
import type { Value } from '../../values/value.js';
import { tooDeep } from '../../yaml/syntax-error.js';

/** A value in an INI inventory: what it means to Python if it is a literal there, and else the text itself. */
export function iniValue(text: string, position: Position): RawValue {
  const literal = attempt(() => pythonLiteral(text));
  if (literal instanceof UserError) throw tooDeep(position);
  return trusted(literal === undefined ? text : literal, position);
}

function trusted(value: Value, position: Position): RawValue {
  if (typeof value === 'string') return trustedText(value, position);
  if (value instanceof Map) return new Map(Array.from(value, ([key, item]) => [key, trusted(item, position)]));
  return Array.isArray(value) ? Array.from(value, (item) => trusted(item, position)) : value;
}
