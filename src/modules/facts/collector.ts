import type { Fields } from '../../values/value.js';
import type { Interpreter } from '../bridge/interpreter.js';
import type { Observations, Probe } from './probe.js';

/** One subset of facts: what to ask a host, and how to read the answers. */
export interface Collector {
  /** Its name in `gather_subset`. */
  readonly name: string;
  /** Other names in `gather_subset` that select it. */
  readonly aliases?: readonly string[];
  /** Part of the subset `min`. */
  readonly minimal?: boolean;
  /** Collectors whose facts come with it. */
  readonly needs?: readonly Collector[];
  probe(options: GatherOptions): Probe;
  /** Keys have no `ansible_` prefix. */
  facts(seen: Observations, warn: (text: string) => void): Fields;
}

export interface GatherOptions {
  readonly factPath: string;
  readonly timeoutSeconds: number;
  /** The Python that would run a bridged module on this host. */
  readonly python?: Interpreter;
}
