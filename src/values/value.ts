/** A Python value: int is `bigint`, float is `number`, dict is `Map`. A string is always data, never a template. */
export type Value = Scalar | Value[] | Dict | PyObject;
export type Scalar = null | boolean | bigint | number | string;
export type Dict = Map<Scalar, Value>;

/** A list that prints in round brackets. `Array.isArray` holds for it, and what is derived from it is a list. */
export class Tuple extends Array<Value> {
  static override get [Symbol.species](): ArrayConstructor {
    return Array;
  }
}

export function tuple(items: Iterable<Value>): Tuple {
  const result = new Tuple();
  for (const item of items) result.push(item);
  return result;
}

/** A tuple whose items can also be read by name. */
export class NamedTuple extends Tuple {
  names: readonly string[] = [];
}

export function namedTuple(fields: Readonly<Record<string, Value>>): NamedTuple {
  return Object.assign(new NamedTuple(), Object.values(fields), { names: Object.keys(fields) });
}

/** A tuple of the same kind, with each item converted. */
export function mapTuple(source: Tuple, convert: (item: Value, index: number) => Value): Tuple {
  const items = source.map(convert);
  return source instanceof NamedTuple ? Object.assign(new NamedTuple(), items, { names: source.names }) : tuple(items);
}

/** Every other kind of value: dates, bytes, Undefined, macros. A template reaches only what these methods offer. */
export abstract class PyObject {
  abstract readonly typeName: string;
  /** False for what exists only inside a template, and cannot be its result. */
  readonly storable: boolean = true;

  /** Python's `repr`. */
  abstract repr(): string;

  /** Python's `str`. */
  text(): string {
    return this.repr();
  }

  /** `value.name`. A method is a `PyFunction`. */
  attribute?(name: string): Value | undefined;
  /** `value[key]`. */
  item?(key: Value): Value | undefined;
  /** What a `for` walks over. */
  items?(): Value[];
  /** Python's `bool`. Without it, a value is true unless it has `items` and they are none. */
  truth?(): boolean;
  /** Without it, a value equals only itself. */
  equals?(other: Value): boolean;
  /** Below, at or above 0; `undefined` if the two have no order. */
  compare?(other: Value): number | undefined;
  /** `this op other`, or `other op this` when `reflected`; `undefined` if that means nothing. */
  operate?(operator: Operator, other: Value, reflected: boolean): Value | undefined;
  /** Python's `format(value, spec)`. */
  format?(spec: string): string;
}

export type Operator = '+' | '-' | '*' | '/' | '//' | '%' | '**';

export function isScalar(value: Value): value is Scalar {
  return value === null || typeof value !== 'object';
}

export function isDict(value: unknown): value is Dict {
  return value instanceof Map;
}

/** A value written with object literals for its dicts. Keys whose value is `undefined` are left out. */
export type Literal = Value | readonly Literal[] | Fields;
export interface Fields {
  readonly [key: string]: Literal | undefined;
}

export function dict(fields: Fields = {}): Dict {
  const result: Dict = new Map();
  for (const [key, field] of Object.entries(fields)) {
    if (field !== undefined) result.set(key, fromLiteral(field));
  }
  return result;
}

export function fromLiteral(literal: Literal): Value {
  if (literal === null || typeof literal !== 'object') return literal;
  if (literal instanceof Map || literal instanceof PyObject || literal instanceof Tuple) return literal;
  return isLiteralList(literal) ? literal.map(fromLiteral) : dict(literal);
}

function isLiteralList(literal: readonly Literal[] | Fields): literal is readonly Literal[] {
  return Array.isArray(literal);
}
