import { Undefined } from '../../values/undefined.js';
import type { Value } from '../../values/value.js';
import type { CallContext } from '../plugin.js';

export type Getter = (item: Value) => Value;

/** Reads Jinja's `attribute` argument from an item: `a.b.0` is a path, and no attribute is the item itself. */
export function attributeGetter(context: CallContext, attribute: Value | undefined, fallback?: Value): Getter {
  if (attribute === undefined) return (item) => item;
  const steps = typeof attribute === 'string' ? attribute.split('.').map(indexOrName) : [attribute];
  return (item) =>
    steps.reduce((target: Value, step) => {
      const value = context.member(target, step);
      return value instanceof Undefined && fallback !== undefined ? fallback : value;
    }, item);
}

export function foldCase(getter: Getter, caseSensitive: boolean): Getter {
  if (caseSensitive) return getter;
  return (item) => {
    const key = getter(item);
    return typeof key === 'string' ? key.toLowerCase() : key;
  };
}

function indexOrName(step: string): Value {
  return /^\d+$/.test(step) ? BigInt(step) : step;
}
