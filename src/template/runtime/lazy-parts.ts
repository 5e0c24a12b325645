import { LazyDict } from '../../values/lazy-dict.js';
import type { Scalar, Value } from '../../values/value.js';

type Convert<Part> = (part: Part, key: Scalar) => Value;

/** A dict whose values are converted when they are first read. */
export function lazyDict<Part>(parts: ReadonlyMap<Scalar, Part>, convert: Convert<Part>): LazyDict {
  const seen = new Map<Scalar, Value>();
  const get = (key: Scalar): Value | undefined => {
    if (seen.has(key)) return seen.get(key);
    const part = parts.get(key);
    if (part === undefined) return undefined;
    const value = convert(part, key);
    seen.set(key, value);
    return value;
  };
  return new LazyDict({ keys: () => parts.keys(), has: (key) => parts.has(key), get });
}

/** A list in which the items that `waits` picks are converted when they are first read, and the others now. */
export function lazyList<Part>(
  parts: readonly Part[],
  convert: Convert<Part>,
  waits: (part: Part) => boolean,
): Value[] {
  const list = parts.map((part, index) => (waits(part) ? null : convert(part, index)));
  for (const [index, part] of parts.entries()) if (waits(part)) defineLazily(list, index, () => convert(part, index));
  return list;
}

/** Filters take real arrays, so a lazy item is a property that replaces itself. */
function defineLazily(list: Value[], index: number, compute: () => Value): void {
  const set = (value: Value): Value => {
    Object.defineProperty(list, index, { value, writable: true });
    return value;
  };
  Object.defineProperty(list, index, { get: () => set(compute()), set });
}
