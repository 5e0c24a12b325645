import { withArguments, type Arguments } from '../../values/arguments.js';
import { PyFunction } from '../../values/function.js';
import type { Value } from '../../values/value.js';

export type Method<Self> = (self: Self, args: Arguments) => Value;
export type MethodTable<Self> = ReadonlyMap<string, Method<Self>>;

/** A `Map`, so that no name leads to a property of JavaScript's own objects. */
export function methodTable<Self>(methods: Readonly<Record<string, Method<Self>>>): MethodTable<Self> {
  return new Map(Object.entries(methods));
}

/** A method that changes its list or dict. */
export class Mutator extends PyFunction {}

export function bound<Self>(table: MethodTable<Self>, self: Self, name: string, Kind = PyFunction): Value | undefined {
  const body = table.get(name);
  return body && new Kind(name, (call) => withArguments(call, (args) => body(self, args)));
}
