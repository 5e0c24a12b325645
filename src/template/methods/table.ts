import { withArguments, type Arguments } from '../../values/arguments.js';
import { PyFunction, type CallArguments } from '../../values/function.js';
import type { Value } from '../../values/value.js';

export type Method<Self> = (self: Self, args: Arguments) => Value;
export type MethodTable<Self> = ReadonlyMap<string, Method<Self>>;

/** A `Map`, so that no name leads to a property of JavaScript's own objects. */
export function methodTable<Self>(methods: Readonly<Record<string, Method<Self>>>): MethodTable<Self> {
  return new Map(Object.entries(methods));
}

export class BoundMethod extends PyFunction {
  constructor(
    name: string,
    readonly self: Value,
    call: (args: CallArguments) => Value,
  ) {
    super(name, call);
  }
}

/** A method that changes its list or dict. */
export class Mutator extends BoundMethod {}

export function bound<Self extends Value>(
  table: MethodTable<Self>,
  self: Self,
  name: string,
  Kind = BoundMethod,
): Value | undefined {
  const body = table.get(name);
  return body && new Kind(name, self, (call) => withArguments(call, (args) => body(self, args)));
}
