import type { Dict, Scalar, Value } from './value.js';

export interface DictSource {
  keys(): Iterable<Scalar>;
  has(key: Scalar): boolean;
  get(key: Scalar): Value | undefined;
  /** Stays the same for as long as every answer of the source does. Without it, any of them may change at any time. */
  stamp?(): unknown;
}

/** A dict that asks its source at each read. The first write copies all entries and leaves the source behind. */
export class SourcedDict extends Map<Scalar, Value> {
  #source: DictSource | undefined;

  constructor(source: DictSource) {
    super();
    this.#source = source;
  }

  protected get isDetached(): boolean {
    return this.#source === undefined;
  }

  stamp(): unknown {
    return this.#source?.stamp?.();
  }

  override get(key: Scalar): Value | undefined {
    return this.#source ? this.#source.get(key) : super.get(key);
  }

  override has(key: Scalar): boolean {
    return this.#source ? this.#source.has(key) : super.has(key);
  }

  override get size(): number {
    return this.#source ? new Set(this.#source.keys()).size : super.size;
  }

  override keys(): MapIterator<Scalar> {
    return this.#source ? new Set(this.#source.keys()).values() : super.keys();
  }

  override *values(): MapIterator<Value> {
    for (const [, value] of this.entries()) yield value;
  }

  override *entries(): MapIterator<[Scalar, Value]> {
    for (const key of this.keys()) {
      const value = this.get(key);
      if (value !== undefined) yield [key, value];
    }
  }

  override [Symbol.iterator](): MapIterator<[Scalar, Value]> {
    return this.entries();
  }

  override forEach(visit: (value: Value, key: Scalar, dict: Dict) => void): void {
    for (const [key, value] of this.entries()) visit(value, key, this);
  }

  override set(key: Scalar, value: Value): this {
    this.#detach();
    return super.set(key, value);
  }

  override delete(key: Scalar): boolean {
    this.#detach();
    return super.delete(key);
  }

  override clear(): void {
    this.#source = undefined;
    super.clear();
  }

  #detach(): void {
    if (!this.#source) return;
    for (const [key, value] of this.entries()) super.set(key, value);
    this.#source = undefined;
  }
}

/** One whose values are rendered, or may change, when they are read. */
export class LazyDict extends SourcedDict {}
