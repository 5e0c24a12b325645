import type { CallArguments } from '../values/function.js';
import type { Value } from '../values/value.js';
import type { Templater } from './contract.js';

export type { CallArguments };

/** What a filter, test or lookup may ask of the template that calls it. */
export interface CallContext {
  readonly templater: Templater;
  /** Whether a `!vault` value is still one when a template has handed it on. */
  readonly keepsVaultTags: boolean;
  /** The names of all variables. */
  variableNames(isWanted?: (name: string) => boolean): Iterable<string>;
  /** A variable as a template reads it. */
  read(name: string, writable: boolean): Value | undefined;
  applyFilter(name: string, input: Value, args: CallArguments): Value;
  applyTest(name: string, input: Value, args: CallArguments): boolean;
  /** `target.key` or `target[key]` as Jinja reads it: Undefined if there is none. */
  member(target: Value, key: Value): Value;
}

export interface Plugin<Input, Output> {
  /** Without it, an Undefined among the input or arguments is the result, and `call` is not reached. */
  readonly acceptsUndefined?: boolean;
  /** A lookup that is called for a `with_` loop is told the module of the task. */
  call(input: Input, args: CallArguments, context: CallContext, loopAction?: string): Output;
}

export type Filter = Plugin<Value, Value>;
export type Test = Plugin<Value, boolean>;

/** A lookup's input is its terms, and its options come as named arguments. */
export type Lookup = Plugin<readonly Value[], Value[]>;
