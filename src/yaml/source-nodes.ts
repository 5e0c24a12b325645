import type { Position } from '../errors/position.js';
import type { RawValue } from '../values/raw-value.js';
import type { Scalar } from '../values/value.js';

/** A mapping of a parsed file, which knows where it and its entries were written. */
export class SourceDict extends Map<Scalar, RawValue> {
  readonly #position: Position;
  readonly #places = new Map<Scalar, readonly [key: Position, value: Position]>();

  constructor(position: Position) {
    super();
    this.#position = position;
  }

  get position(): Position {
    return this.#position;
  }

  keyPosition(key: Scalar): Position {
    return this.#places.get(key)?.[0] ?? this.#position;
  }

  valuePosition(key: Scalar): Position {
    return this.#places.get(key)?.[1] ?? this.#position;
  }

  setAt(key: Scalar, value: RawValue, keyPosition: Position, valuePosition: Position): void {
    this.set(key, value);
    this.#places.set(key, [keyPosition, valuePosition]);
  }
}

/** A sequence of a parsed file. What is derived from it is a plain array. */
export class SourceList extends Array<RawValue> {
  static override get [Symbol.species](): ArrayConstructor {
    return Array;
  }

  readonly #position: Position;
  readonly #places: Position[] = [];

  constructor(position: Position) {
    super();
    this.#position = position;
  }

  get position(): Position {
    return this.#position;
  }

  itemPosition(index: number): Position {
    return this.#places[index] ?? this.#position;
  }

  pushAt(item: RawValue, position: Position): void {
    this.#places[this.push(item) - 1] = position;
  }
}
