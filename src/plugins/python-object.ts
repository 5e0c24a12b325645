import { PyObject, type Value } from '../values/value.js';

export interface Portrait {
  readonly type: string;
  readonly repr: string;
  readonly text: string;
  readonly truth: boolean;
  /** In base64, if Python could pickle it. Only a plugin's worker ever unpickles it. */
  readonly pickle: string | null;
}

/** An object of a plugin's own class. A template can print it, read its attributes and hand it to another plugin. */
export class PythonObject extends PyObject {
  readonly typeName: string;
  override readonly storable = false;

  constructor(
    readonly portrait: Portrait,
    private readonly attributes: ReadonlyMap<string, Value>,
  ) {
    super();
    this.typeName = portrait.type;
  }

  repr(): string {
    return this.portrait.repr;
  }

  override text(): string {
    return this.portrait.text;
  }

  override truth(): boolean {
    return this.portrait.truth;
  }

  override attribute(name: string): Value | undefined {
    return this.attributes.get(name);
  }

  override equals(other: Value): boolean {
    return other instanceof PythonObject && other.typeName === this.typeName && other.repr() === this.repr();
  }
}
