// A variable or a template file is rendered each time it is read. One that is slow to compute, and that gave its result
// from variables alone, gives that again for as long as those are the same.
import { effectCount, withoutEffects } from '../../effects/evaluation.js';
import { attempt } from '../../errors/attempt.js';
import { UserError } from '../../errors/user-error.js';
import { LazyDict } from '../../values/lazy-dict.js';
import type { RawValue } from '../../values/raw-value.js';
import { OMIT, Undefined } from '../../values/undefined.js';
import { isScalar, mapTuple, PyObject, Tuple, type Value } from '../../values/value.js';
import { Walk } from '../../values/walk.js';
import type { RunCaches } from '../caches.js';
import type { Variables } from '../contract.js';
import { isKnownSettled, isSettled } from './finish.js';
import { markCount } from './marks.js';

/** Anything quicker is not worth its bookkeeping. */
const SLOW_MS = 0.05;
/** Hosts that run side by side may each have their own result. */
const MOST_RESULTS = 8;
/** A longer text is kept without any other result. */
const LONG_TEXT = 2 ** 20;

/** Stored values never change, so one that is still the same object is still the same. */
type Reads = Map<string, unknown>;

interface Result {
  readonly reads: Reads;
  /** A list or dict is kept only when it is asked for again, since all its lazy parts must be rendered for that. */
  value: Value | typeof UNSEEN | typeof UNFIT;
}

const UNSEEN = Symbol('unseen');
const UNFIT = Symbol('unfit');

/** Counted for all templaters, since a variable may reach another through `hostvars`. */
let untrackedReads = 0;

const resultsOfRun = (): WeakMap<object, Result[]> => new WeakMap();

/** The variables of one templater. It sees all reads of them, and so knows what a result depends on. */
export class WatchedVariables implements Variables {
  private reads: Reads | undefined;

  constructor(
    readonly source: Variables,
    private readonly caches: RunCaches,
  ) {}

  get(name: string): RawValue | undefined {
    const raw = this.source.get(name);
    if (this.reads === undefined) return raw;
    const stamp = stampOf(raw);
    if (stamp === UNFIT) this.noteUntracked();
    else this.reads.set(name, stamp);
    return raw;
  }

  /** Each once. Among thousands, it is quicker to choose a few here than from the result. */
  names(isWanted = (_name: string): boolean => true): Iterable<string> {
    this.noteUntracked();
    return new Set([...this.source.names()].filter(isWanted));
  }

  isSecret(name: string): boolean {
    return this.source.isSecret?.(name) ?? true;
  }

  /** What is being computed depends on more than variables. */
  noteUntracked(): void {
    untrackedReads++;
  }

  /** `written` is the variable as it is stored, or the file as it was parsed. */
  computed(written: object, compute: () => Value): Value {
    const all = this.caches.of(resultsOfRun);
    const results = all.get(written) ?? [];
    const known = results.find(({ reads }) => this.areSame(reads));
    if (known?.value === UNSEEN) this.complete(known, compute);
    if (known) return typeof known.value === 'symbol' ? compute() : known.value;

    const [reads, started] = [new Map(), performance.now()];
    const { value, isPure } = this.watching(reads, compute);
    if (isPure && performance.now() - started > SLOW_MS && !(value instanceof Undefined)) {
      const result: Result = { reads, value: typeof value === 'object' && value !== null ? UNSEEN : value };
      const room = typeof value === 'string' && value.length > LONG_TEXT ? 1 : MOST_RESULTS;
      all.set(written, [result, ...results].slice(0, room));
    }
    return value;
  }

  /** Says whether a result stands for as long as these very variables do. */
  watch(compute: () => Value | undefined): { value: Value | undefined; isFinal: boolean } {
    const reads: Reads = new Map();
    const { value, isPure } = this.watching(reads, compute);
    const isPlain = value === undefined || isScalar(value) || isKnownSettled(value);
    return { value, isFinal: isPure && isPlain && !reads.has('hostvars') };
  }

  private complete(result: Result, compute: () => Value): void {
    result.value = UNFIT;
    // A part that nobody reads may fail or call a lookup, so this rendering is one apart.
    const whole = attempt(() => withoutEffects(() => this.watching(result.reads, () => renderedInFull(compute()))));
    if (whole instanceof UserError || !whole.isPure) return;
    // Readers then know it as finished, and do not copy it.
    isSettled(whole.value);
    result.value = whole.value;
  }

  private watching<Made>(reads: Reads, compute: () => Made): { value: Made; isPure: boolean } {
    const [outer, before] = [this.reads, this.impurities()];
    this.reads = reads;
    try {
      return { value: compute(), isPure: this.impurities() === before };
    } finally {
      this.reads = outer;
      if (outer) for (const [name, stamp] of reads) outer.set(name, stamp);
    }
  }

  private impurities(): number {
    return untrackedReads + effectCount() + markCount();
  }

  private areSame(reads: Reads): boolean {
    for (const [name, stamp] of reads) if (!Object.is(stampOf(this.get(name)), stamp)) return false;
    return true;
  }
}

/** `hostvars` and `vars` change inside. */
function stampOf(raw: RawValue | undefined): unknown {
  return raw instanceof LazyDict ? (raw.stamp() ?? UNFIT) : raw;
}

/** A copy that refers to no templater any more. */
function renderedInFull(value: Value, depth = 0, walk = new Walk()): Value {
  if (value instanceof Undefined) value.fail();
  if (value instanceof PyObject && !value.storable && value !== OMIT) throw new UserError('it has state of its own');
  if (value === null || typeof value !== 'object' || value instanceof PyObject) return value;
  walk.enter(value, depth);
  const part = (item: Value): Value => renderedInFull(item, depth + 1, walk);
  if (value instanceof Map) return new Map(Array.from(value, ([key, item]) => [key, part(item)]));
  return value instanceof Tuple ? mapTuple(value, part) : value.map(part);
}
