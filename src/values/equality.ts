import { checkTimeAtTimes } from '../effects/evaluation.js';
import { UserError } from '../errors/user-error.js';
import { dictGet } from './dict-keys.js';
import { asNumber } from './numbers.js';
import { typeName } from './print.js';
import { PyObject, Tuple, type Dict, type Value } from './value.js';
import { Walk } from './walk.js';

/** Python's `==`. */
export function equals(left: Value, right: Value): boolean {
  checkTimeAtTimes();
  return equalsAt(left, right, 0);
}

/** Python's order: below, at or above 0, and NaN if a float is. Throws for values that have no order. */
export function compare(left: Value, right: Value, operator = '<'): number {
  checkTimeAtTimes();
  if (typeof left === 'string' && typeof right === 'string') return compareText(left, right);
  const order = compareNumbers(left, right) ?? compareLists(left, right) ?? compareObjects(left, right);
  if (order === undefined)
    throw new UserError(
      `'${operator}' not supported between instances of '${typeName(left)}' and '${typeName(right)}'`,
    );
  return order;
}

function equalsAt(left: Value, right: Value, depth: number, outer?: Walk): boolean {
  if (left instanceof PyObject && (left.equals?.(right) ?? left === right)) return true;
  if (right instanceof PyObject) return right.equals?.(left) ?? false;
  if (left === right) return true;
  if (!(left instanceof Map) && !Array.isArray(left)) return compareNumbers(left, right) === 0;
  const walk = outer ?? new Walk();
  walk.enter(left, depth);
  if (left instanceof Map) return right instanceof Map && dictsEqual(left, right, depth + 1, walk);
  return (
    Array.isArray(right) &&
    sameKind(left, right) &&
    left.length === right.length &&
    left.every((item, index) => equalsAt(item, right[index] ?? null, depth + 1, walk))
  );
}

function dictsEqual(left: Dict, right: Dict, depth: number, walk: Walk): boolean {
  if (left.size !== right.size) return false;
  for (const [key, item] of left) {
    const other = dictGet(right, key);
    if (other === undefined || !equalsAt(item, other, depth, walk)) return false;
  }
  return true;
}

function sameKind(left: Value[], right: Value[]): boolean {
  return left instanceof Tuple === right instanceof Tuple;
}

function compareNumbers(left: Value, right: Value): number | undefined {
  const a = asNumber(left);
  const b = asNumber(right);
  if (a === undefined || b === undefined) return undefined;
  if (a < b) return -1;
  if (a > b) return 1;
  return a <= b ? 0 : NaN;
}

function compareLists(left: Value, right: Value): number | undefined {
  if (!Array.isArray(left) || !Array.isArray(right) || !sameKind(left, right)) return undefined;
  for (const [index, item] of left.entries()) {
    const other = right[index];
    if (other === undefined) break;
    if (!equals(item, other)) return compare(item, other);
  }
  return left.length - right.length;
}

function compareObjects(left: Value, right: Value): number | undefined {
  const order = left instanceof PyObject ? left.compare?.(right) : undefined;
  const reversed = order === undefined && right instanceof PyObject ? right.compare?.(left) : undefined;
  return reversed === undefined ? order : -reversed;
}

// JavaScript's `<` goes by UTF-16 unit, which puts emoji before U+E000; Python goes by code point.
function compareText(left: string, right: string): number {
  let index = 0;
  while (index < left.length && left.charCodeAt(index) === right.charCodeAt(index)) index++;
  return (left.codePointAt(index) ?? -1) - (right.codePointAt(index) ?? -1);
}
