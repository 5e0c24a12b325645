import { didYouMean } from '../../errors/suggest.js';
import { UserError } from '../../errors/user-error.js';
import { dictGet } from '../../values/dict-keys.js';
import { hasAstral } from '../../values/iterate.js';
import { asInteger } from '../../values/numbers.js';
import { repr, typeName } from '../../values/print.js';
import { BLANK, Undefined } from '../../values/undefined.js';
import { PyObject, type Value } from '../../values/value.js';
import { attributeOf, isDictMethod } from '../methods/index.js';

/** `target.name`: an attribute or method, or else an item. */
export function dotted(target: Value, name: string): Value {
  if (target instanceof Undefined) return target;
  const attribute = attributeOf(target, name);
  return attribute === undefined ? orMissing(itemOf(target, name), target, name) : attribute;
}

/** `dotted` with one name. Most targets are dicts, and most names are known beforehand to be no method of theirs. */
export function dottedWith(name: string): (target: Value) => Value {
  if (isDictMethod(name)) return (target) => dotted(target, name);
  return (target) => (target instanceof Map ? orMissing(target.get(name), target, name) : dotted(target, name));
}

/** `target[key]`: an item, or else an attribute or method. */
export function subscripted(target: Value, key: Value): Value {
  if (target instanceof Undefined) return target;
  if (key instanceof Undefined) key.fail();
  const item = itemOf(target, key);
  if (item !== undefined) return item;
  return orMissing(typeof key === 'string' ? attributeOf(target, key) : undefined, target, key);
}

function itemOf(target: Value, key: Value): Value | undefined {
  if (target instanceof Map) return dictGet(target, key);
  if (target instanceof PyObject) return target.item?.(key);
  const index = asInteger(key);
  if (index === undefined) return undefined;
  if (typeof target === 'string') return (hasAstral(target) ? Array.from(target) : target).at(Number(index));
  return Array.isArray(target) ? target.at(Number(index)) : undefined;
}

function orMissing(found: Value | undefined, target: Value, key: Value): Value {
  if (found !== undefined) return found;
  if (target === BLANK) throw new UserError("an 'if' without an 'else' was false, and left no value");
  const missing = new Undefined(`object of type '${typeName(target)}' has no attribute ${repr(key)}`);
  missing.sought = { key, target };
  if (target instanceof Map && typeof key === 'string') {
    missing.suggest = () =>
      didYouMean(
        key,
        [...target.keys()].filter((other) => typeof other === 'string'),
      );
  }
  return missing;
}
