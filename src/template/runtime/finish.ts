import { LIMITS } from '../../errors/limits.js';
import { UserError } from '../../errors/user-error.js';
import { LazyDict } from '../../values/lazy-dict.js';
import type { RawValue } from '../../values/raw-value.js';
import { BLANK, OMIT, Undefined } from '../../values/undefined.js';
import { NamedTuple, PyObject, Tuple, tuple, type Dict, type Value } from '../../values/value.js';
import { checkNesting, Walk } from '../../values/walk.js';
import { countSteps } from './trail.js';

/** Stored variables never change, so each list and dict among them is walked once, however many hosts read it. */
const settledByContainer = new WeakMap<object, boolean>();

/** Whether a stored value is finished as it stands: it holds no template, `omit`, tuple or lazy part. */
export function isSettled(raw: RawValue, depth = 0): raw is Value {
  if (raw === null || typeof raw !== 'object') return true;
  if (raw instanceof PyObject) return raw.storable && raw !== OMIT && !(raw instanceof Undefined);
  if (raw instanceof LazyDict || raw instanceof Tuple || depth > LIMITS.nesting) return false;
  if (!(raw instanceof Map) && !Array.isArray(raw)) return false;
  let settled = settledByContainer.get(raw);
  if (settled === undefined) {
    settled = (Array.isArray(raw) ? raw : [...raw.values()]).every((item) => isSettled(item, depth + 1));
    settledByContainer.set(raw, settled);
  }
  return settled;
}

/** Whether a stored list or dict has been found finished. This walks nothing. */
export function isKnownSettled(value: Value): boolean {
  return typeof value === 'object' && value !== null && settledByContainer.get(value) === true;
}

/** For a dict that is made of settled parts alone. */
export function asSettled(dict: Dict): Dict {
  settledByContainer.set(dict, true);
  return dict;
}

/** A template's result: every lazy part rendered, tuples made lists, and `omit` taken out of lists and dicts. */
export function finish(value: Value): Value {
  return finishAt(value, 0, true);
}

/** The same for a value that is only printed, which may hold macros, ranges, named tuples and the like. */
export function finishForText(value: Value): Value {
  return finishAt(value, 0, false);
}

/** Replaces what is undefined. A part that failed for another reason is replaced too, but not the whole. */
export function withStandIns(value: Value, standIn: (message: string) => Value, depth = 0, walk = new Walk()): Value {
  if (value instanceof Undefined) return depth === 0 && value.fault ? value : standIn(value.message);
  if (value === null || typeof value !== 'object' || value instanceof PyObject) return value;
  walk.enter(value, depth);
  if (Array.isArray(value)) return value.map((item) => withStandIns(item, standIn, depth + 1, walk));
  return new Map(Array.from(value, ([key, item]) => [key, withStandIns(item, standIn, depth + 1, walk)]));
}

function finishAt(value: Value, depth: number, isResult: boolean): Value {
  if (value === null || typeof value !== 'object') return value;
  if (value instanceof PyObject) {
    if (value instanceof Undefined) value.fail();
    if (isResult) refuseUnstorable(value);
    return value;
  }
  if (settledByContainer.get(value)) return value;
  checkNesting(depth);
  if (Array.isArray(value)) {
    countSteps(1 + (value.length >> 3));
    const items = value.map((item) => finishAt(item, depth + 1, isResult)).filter((item) => item !== OMIT);
    return value instanceof NamedTuple && !isResult ? tuple(items) : items;
  }
  const finished: Dict = new Map();
  for (const [key, item] of value) if (item !== OMIT) finished.set(key, finishAt(item, depth + 1, isResult));
  countSteps(1 + (finished.size >> 1));
  return finished;
}

const HINTS: Readonly<Record<string, string>> = {
  range: 'add "| list" to make a list of it',
  builtin_function_or_method: "call it with (), or write ['name'] for a key that is named like a method",
};

function refuseUnstorable(value: PyObject): void {
  if (value.storable) return;
  if (value === BLANK) throw new UserError("an 'if' without an 'else' was false, and left no value");
  throw new UserError(`a template cannot give a value of type '${value.typeName}'`, { hint: HINTS[value.typeName] });
}
