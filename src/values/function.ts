import { PyObject, type Value } from './value.js';

export interface CallArguments {
  readonly positional: readonly Value[];
  readonly named: ReadonlyMap<string, Value>;
}

/** What a template can call: a global, a bound method or a macro. */
export class PyFunction extends PyObject {
  readonly typeName: string = 'builtin_function_or_method';
  override readonly storable = false;
  /** Without it, an Undefined among the arguments is the result, and `call` is not reached. */
  readonly acceptsUndefined: boolean = false;

  constructor(
    readonly name: string,
    readonly call: (args: CallArguments) => Value,
  ) {
    super();
  }

  repr(): string {
    return `<function ${this.name}>`;
  }
}
