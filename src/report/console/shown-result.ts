import type { TaskInfo } from '../../engine/events.js';
import { toJson } from '../../values/json.js';
import { isDict, PyObject, type Dict, type Scalar, type Value } from '../../values/value.js';
import { keyText, objectText } from '../plain-json.js';
import { printable } from '../printable.js';

const NEVER_SHOWN = ['failed', 'skipped', 'exception', 'warnings', 'deprecations'];
const SHOWN_FROM_VVV = ['invocation', 'diff'];
const HIDDEN_BY_DEBUG = [
  'changed',
  'invocation',
  'skip_reason',
  'ansible_loop',
  'ansible_loop_var',
  'ansible_index_var',
];

/** Whether `no_log` has replaced this result. */
export function isCensored(result: Dict): boolean {
  return result.has('censored');
}

/** The keys of a task's result that the console shows. `debug` shows what it was asked to, and no more. */
export function shownKeys(result: Dict, task: TaskInfo, verbosity: number): Dict {
  if (task.builtin !== 'debug') return withoutInternals(result, verbosity);
  const message = result.get('msg');
  if (message !== undefined) return new Map([['msg', message]]);
  return without(withoutInternals(result, verbosity), HIDDEN_BY_DEBUG);
}

export function withoutInternals(result: Dict, verbosity: number): Dict {
  return without(result, verbosity < 3 ? [...NEVER_SHOWN, ...SHOWN_FROM_VVV] : NEVER_SHOWN);
}

export function resultJson(result: Dict, indent: number | undefined): string {
  return printable(toJson(jsonSafe(result), { indent, sortKeys: true, ensureAscii: false, anySize: true }));
}

function without(result: Dict, keys: readonly Scalar[]): Dict {
  return new Map([...result].filter(([key]) => !keys.includes(key)));
}

/** Showing a result must not fail, so keys of mixed types and values that JSON lacks become text. */
export function jsonSafe(value: Value): Value {
  if (value instanceof PyObject) return objectText(value);
  if (Array.isArray(value)) return value.map(jsonSafe);
  if (!isDict(value)) return value;
  const numbered = [...value.keys()].every((key) => typeof key === 'bigint' || typeof key === 'number');
  return new Map([...value].map(([key, item]) => [numbered ? key : keyText(key), jsonSafe(item)]));
}
