import { mergeDicts } from '../inventory/combine.js';
import type { Variables } from '../template/contract.js';
import { isRawDict, type RawDict, type RawValue } from '../values/raw-value.js';
import type { Scalar } from '../values/value.js';

/** One level of precedence. Any dict is one. */
export interface Layer {
  get(name: string): RawValue | undefined;
  keys(): Iterable<Scalar>;
}

/** Variables that are looked up through their layers when read, so that nothing is copied for a host or a task. */
export class LayeredVariables implements Variables {
  constructor(
    /** Lowest first. */
    private readonly layers: readonly Layer[],
    /** `hash_behaviour = merge`. */
    private readonly mergesDicts: boolean,
  ) {}

  get(name: string): RawValue | undefined {
    let merged: RawDict | undefined;
    for (let level = this.layers.length - 1; level >= 0; level--) {
      const value = this.layers[level]?.get(name);
      if (value === undefined) continue;
      if (!this.mergesDicts || !isRawDict(value)) return merged ?? value;
      merged = merged ? mergeDicts(value, merged) : value;
    }
    return merged;
  }

  names(): Iterable<string> {
    return new Set(this.layers.flatMap((layer) => Array.from(layer.keys(), String)));
  }
}

export type Computations<Subject> = ReadonlyMap<string, (subject: Subject) => RawValue | undefined>;

export function computations<Subject>(
  table: Record<string, (subject: Subject) => RawValue | undefined>,
): Computations<Subject> {
  return new Map(Object.entries(table));
}

/** A layer whose values are worked out when they are read. */
export class ComputedLayer<Subject> implements Layer {
  constructor(
    private readonly table: Computations<Subject>,
    private readonly subject: Subject,
  ) {}

  get(name: string): RawValue | undefined {
    return this.table.get(name)?.(this.subject);
  }

  keys(): Iterable<Scalar> {
    return [...this.table.keys()].filter((name) => this.get(name) !== undefined);
  }
}
