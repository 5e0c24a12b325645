import { SourcedDict } from './lazy-dict.js';
import type { Dict, Scalar, Value } from './value.js';

/** What a key held from one version on. */
interface Entry {
  readonly since: number;
  readonly value: Value;
  readonly earlier: Entry | undefined;
}

interface History {
  readonly entries: Map<Scalar, Entry>;
  /** Of all versions, oldest first. */
  readonly values: Value[];
  /** How many of those each test has passed. */
  readonly passed: Map<Test, number>;
  latest: number;
}

type Test = (value: Value) => boolean;

/**
 * A dict that shares its entries with the one that it was made from. A loop that adds a key with `combine` for each
 * item keeps every dict in its results, and copies would take memory by the square of its length.
 */
export class VersionedDict extends SourcedDict {
  readonly #history: History;
  readonly #version: number;
  readonly #size: number;

  /** `base` with `added` on top. Neither may change afterwards, and the keys of `added` must be text. */
  static of(base: Dict, added: Dict): VersionedDict {
    const isLatest = base instanceof VersionedDict && base.#version === base.#history.latest && !base.isDetached;
    const history: History = isLatest
      ? base.#history
      : { entries: new Map(), values: [], passed: new Map(), latest: 0 };
    const since = ++history.latest;
    for (const dict of isLatest ? [added] : [base, added]) {
      for (const [key, value] of dict) {
        history.entries.set(key, { since, value, earlier: history.entries.get(key) });
        history.values.push(value);
      }
    }
    return new VersionedDict(history, since, history.entries.size);
  }

  private constructor(history: History, version: number, size: number) {
    const get = (key: Scalar): Value | undefined => {
      let entry = history.entries.get(key);
      while (entry && entry.since > version) entry = entry.earlier;
      return entry?.value;
    };
    super({ get, has: (key) => get(key) !== undefined, keys: () => [...history.entries.keys()].slice(0, size) });
    this.#history = history;
    this.#version = version;
    this.#size = size;
  }

  /** Whether the values of all versions pass a test. None is tried twice, unless it fails. */
  allVersionsPass(test: Test): boolean {
    const { values, passed } = this.#history;
    if (this.isDetached || !values.slice(passed.get(test)).every((value) => test(value))) return false;
    passed.set(test, values.length);
    return true;
  }

  override get size(): number {
    return this.isDetached ? super.size : this.#size;
  }
}
