// ansible-core 2.20 copies a list or dict that a template wrote out, as `[]` or `{}`, whenever it goes into or comes
// out of a call or filter; its parts follow when they are first read. So after `rows.append(row)`, a change to `row`
// does not show in `rows`. Only a template that changes lists or dicts can tell, and only those come here.
import type { CallArguments } from '../../values/function.js';
import { mapTuple, Tuple, type Value } from '../../values/value.js';
import { lazyDict, lazyList } from './lazy-parts.js';
import { countSteps } from './trail.js';

const STEPS_OF_A_COPY = 10;

const literals = new WeakSet<object>();

export function asLiteral(value: Value): Value {
  if (value instanceof Map || Array.isArray(value)) literals.add(value);
  return value;
}

export function isLiteral(value: Value): boolean {
  return typeof value === 'object' && value !== null && literals.has(value);
}

export function passed(value: Value): Value {
  if (value instanceof Tuple) return mapTuple(value, passed);
  if (!isLiteral(value)) return value;
  if (value instanceof Map) return lazyDict(new Map(value), passedPart);
  return Array.isArray(value) ? lazyList([...value], passedPart, isLiteral) : value;
}

function passedPart(part: Value): Value {
  if (isLiteral(part)) countSteps(STEPS_OF_A_COPY);
  return passed(part);
}

export function passedArguments({ positional, named }: CallArguments): CallArguments {
  return {
    positional: positional.map(passed),
    named: new Map(Array.from(named, ([name, value]) => [name, passed(value)])),
  };
}
