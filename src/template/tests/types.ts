import { Bytes } from '../../values/bytes.js';
import { PyFunction } from '../../values/function.js';
import { isIterable } from '../../values/iterate.js';
import { asNumber } from '../../values/numbers.js';
import { toText } from '../../values/print.js';
import { isTruthy } from '../../values/truth.js';
import { BLANK, isUndefined } from '../../values/undefined.js';
import { isDict, PyObject, type Value } from '../../values/value.js';
import type { Arguments } from '../../values/arguments.js';
import { booleanWord } from '../plugin-options.js';
import type { TestTable } from './table.js';

export const typeTests: TestTable = {
  defined: { withUndefined: (input) => !isMissing(input) },
  undefined: { withUndefined: isMissing },
  none: (input) => input === null,
  string: (input) => typeof input === 'string',
  boolean: (input) => typeof input === 'boolean',
  true: (input) => input === true,
  false: (input) => input === false,
  integer: (input) => typeof input === 'bigint',
  float: (input) => typeof input === 'number',
  number: (input) => asNumber(input) !== undefined,
  nan: Number.isNaN,
  isnan: Number.isNaN,
  mapping: isDict,
  iterable: isIterable,
  sequence: (input) =>
    input instanceof PyObject ? input instanceof Bytes || input.typeName === 'range' : isIterable(input),
  callable: (input) => input instanceof PyFunction,
  vault_encrypted: (input, _, { templater }) =>
    typeof input === 'string' && templater.services.vaultTexts.ciphertextOf(input) !== undefined,
  escaped: () => false,
  lower: (input) => /\p{Lowercase}/u.test(toText(input)) && !/[\p{Uppercase}\p{Lt}]/u.test(toText(input)),
  upper: (input) => /\p{Uppercase}/u.test(toText(input)) && !/[\p{Lowercase}\p{Lt}]/u.test(toText(input)),
  truthy,
  falsy: (input, args) => !truthy(input, args),
};

function isMissing(value: Value): boolean {
  return value === BLANK || isUndefined(value);
}

function truthy(input: Value, args: Arguments): boolean {
  return (args.flag('convert_bool') ? booleanWord(input) : undefined) ?? isTruthy(input);
}
