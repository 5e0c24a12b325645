import type { CallArguments, PyFunction } from '../../values/function.js';
import { tuple, type Dict, type Value } from '../../values/value.js';
import { BoundMethod } from '../methods/table.js';
import type { Environment } from '../runtime/frame.js';
import { Macro } from '../runtime/macro.js';
import { mapArguments, withPrintableUndefined } from './older-undefined.js';
import { DictView } from './older-views.js';

const VIEWS = new Map<string, (dict: Dict) => Value[]>([
  ['keys', (dict) => [...dict.keys()]],
  ['values', (dict) => [...dict.values()]],
  ['items', (dict) => Array.from(dict, tuple)],
]);

const COPY_ENTRIES = new Set(['dict', 'namespace', 'update']);

export function olderCall(callee: PyFunction, args: CallArguments, environment: Environment): Value {
  if (callee instanceof Macro) return callee.call(args);
  const { positional, named } = args;
  const printable = (value: Value): Value => withPrintableUndefined(value, environment);
  const self = callee instanceof BoundMethod ? callee.self : null;
  const partsOf = VIEWS.get(callee.name);
  if (partsOf && self instanceof Map && positional.length + named.size === 0) {
    const parts = partsOf(self);
    return new DictView(`dict_${callee.name}`, parts, () => printable(parts));
  }
  if (callee.name === 'format' && typeof self === 'string') return callee.call(mapArguments(args, printable));
  // As pairs, the entries of a dict are copied without a look at whether they are defined.
  const asPairs = (source: Value): Value => (source instanceof Map ? Array.from(source, tuple) : source);
  return callee.call(COPY_ENTRIES.has(callee.name) ? { positional: positional.map(asPairs), named } : args);
}
