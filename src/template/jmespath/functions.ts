import { UserError } from '../../errors/user-error.js';
import { requireDict } from '../../values/arguments.js';
import { applySign, operate } from '../../values/arithmetic.js';
import { compare } from '../../values/equality.js';
import { contains, itemsOf, lengthOf } from '../../values/iterate.js';
import { toJson } from '../../values/json.js';
import { parseFloatText, parseInteger } from '../../values/number-text.js';
import { truncate } from '../../values/numbers.js';
import { toText } from '../../values/print.js';
import { isDict, type Value } from '../../values/value.js';
import { sortedBy } from '../filters/ordering.js';

type KeyOf = (item: Value) => Value;
interface Operands {
  readonly a: Value;
  readonly b: Value;
  readonly all: readonly Value[];
  readonly keyOf: KeyOf;
}
type Body = (operands: Operands) => Value;

/** Each parameter lists its kinds, where `numbers` and `strings` are lists of those and `&` is an expression. `+` repeats. */
const FUNCTIONS: ReadonlyMap<string, readonly [signature: string, body: Body]> = new Map<string, [string, Body]>([
  ['abs', ['number', ({ a: number }) => (compare(number, 0n) < 0 ? applySign('-', number) : number)]],
  [
    'avg',
    ['numbers', ({ a: list }) => (lengthOf(list) === 0 ? null : operate('/', sum(list), BigInt(lengthOf(list))))],
  ],
  ['ceil', ['number', ({ a: number }) => (typeof number === 'number' ? truncate(Math.ceil(number)) : number)]],
  ['floor', ['number', ({ a: number }) => (typeof number === 'number' ? truncate(Math.floor(number)) : number)]],
  ['contains', ['array|string any', ({ a: whole, b: part }) => contains(whole, part)]],
  ['starts_with', ['string string', ({ a: text, b: start }) => toText(text).startsWith(toText(start))]],
  ['ends_with', ['string string', ({ a: text, b: end }) => toText(text).endsWith(toText(end))]],
  ['join', ['string strings', ({ a: glue, b: list }) => itemsOf(list).join(toText(glue))]],
  ['keys', ['object', ({ a: object }) => itemsOf(object)]],
  ['values', ['object', ({ a: object }) => [...requireDict(object).values()]]],
  ['length', ['string|array|object', ({ a: value }) => BigInt(lengthOf(value))]],
  ['map', ['& array', ({ a: list, keyOf }) => itemsOf(list).map(keyOf)]],
  ['max', ['numbers|strings', ({ a: list }) => sortedBy(itemsOf(list), (item) => item, true)[0] ?? null]],
  ['min', ['numbers|strings', ({ a: list }) => sortedBy(itemsOf(list), (item) => item)[0] ?? null]],
  ['sort', ['numbers|strings', ({ a: list }) => sortedBy(itemsOf(list), (item) => item)]],
  ['max_by', ['array &', ({ a: list, keyOf }) => sortedBy(itemsOf(list), sortKey(keyOf), true)[0] ?? null]],
  ['min_by', ['array &', ({ a: list, keyOf }) => sortedBy(itemsOf(list), sortKey(keyOf))[0] ?? null]],
  ['sort_by', ['array &', ({ a: list, keyOf }) => sortedBy(itemsOf(list), sortKey(keyOf))]],
  ['merge', ['object +', ({ all }) => new Map(all.flatMap((object) => [...requireDict(object)]))]],
  ['not_null', ['any +', ({ all }) => all.find((value) => value !== null) ?? null]],
  [
    'reverse',
    [
      'array|string',
      ({ a: value }) => (typeof value === 'string' ? [...value].reverse().join('') : itemsOf(value).toReversed()),
    ],
  ],
  ['sum', ['numbers', ({ a: list }) => sum(list)]],
  ['to_array', ['any', ({ a: value }) => (Array.isArray(value) ? value : [value])]],
  [
    'to_string',
    ['any', ({ a: value }) => (typeof value === 'string' ? value : toJson(value, { separators: [',', ':'] }))],
  ],
  ['to_number', ['any', ({ a: value }) => toNumber(value)]],
  ['type', ['any', ({ a: value }) => kindOf(value)]],
]);

export function callFunction(name: string, operands: readonly (Value | KeyOf)[]): Value {
  const [signature, body] = FUNCTIONS.get(name) ?? [];
  if (!signature || !body) throw new UserError(`JMESPath has no function ${name}()`);
  const declared = signature.split(' ');
  const parameters = declared[1] === '+' ? operands.map(() => declared[0] ?? '') : declared;
  const fits = (operand: Value | KeyOf, at: number): boolean =>
    (parameters[at] ?? '').split('|').some((kind) => isOfKind(operand, kind));
  if (operands.length === 0 || operands.length !== parameters.length || !operands.every(fits)) {
    throw new UserError(`wrong arguments for the JMESPath function ${name}(${declared.join(', ')})`);
  }
  const all = operands.filter((operand) => typeof operand !== 'function');
  const [a = null, b = null] = all;
  return body({ a, b, all, keyOf: operands.find((operand) => typeof operand === 'function') ?? ((item) => item) });
}

export function kindOf(value: Value): string {
  if (value === null) return 'null';
  if (typeof value === 'bigint') return 'number';
  if (typeof value !== 'object') return typeof value;
  return Array.isArray(value) ? 'array' : isDict(value) ? 'object' : value.typeName;
}

function isOfKind(operand: Value | KeyOf, kind: string): boolean {
  if (typeof operand === 'function') return kind === '&';
  if (kind.endsWith('s')) return Array.isArray(operand) && operand.every((item) => `${kindOf(item)}s` === kind);
  return kind === 'any' || kind === kindOf(operand);
}

function sortKey(keyOf: KeyOf): KeyOf {
  return (item) => {
    const key = keyOf(item);
    if (!['number', 'string'].includes(kindOf(key)))
      throw new UserError(`cannot order by a value that is ${kindOf(key)}`);
    return key;
  };
}

function sum(list: Value): Value {
  return itemsOf(list).reduce((total: Value, number) => operate('+', total, number), 0n);
}

function toNumber(value: Value): Value {
  if (typeof value === 'string') return parseInteger(value) ?? parseFloatText(value) ?? null;
  return kindOf(value) === 'number' ? value : null;
}
