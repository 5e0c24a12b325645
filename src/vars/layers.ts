import type { Position } from '../errors/position.js';
import { mergeDicts } from '../inventory/combine.js';
import type { Variables } from '../template/contract.js';
import { isRawDict, type RawDict, type RawValue } from '../values/raw-value.js';
import type { Scalar } from '../values/value.js';
import { SourceDict } from '../yaml/source-nodes.js';
import { mayBeSecret, soundsSecret } from './secrecy.js';
import { usedBy } from './uses.js';

/** Where a variable can come from. `run-variables.ts` puts them in order. */
export type LayerKind =
  | 'connection'
  | 'role defaults'
  | 'inventory'
  | 'facts'
  | 'play vars'
  | 'vars_prompt'
  | 'vars_files'
  | 'role vars'
  | 'task vars'
  | 'include_vars'
  | 'set_fact'
  | 'register'
  | 'role parameters'
  /** The `vars` of an include. */
  | 'parameters'
  | 'extra vars'
  | 'magic'
  /** The item of a loop, and a task's own result so far. */
  | 'task run';

/** One place that gives a variable a value. */
export interface Definition {
  readonly kind: LayerKind;
  readonly value: RawValue;
  /** Where it is written, or the task that set it. */
  readonly position?: Position | undefined;
}

/** One level of precedence. */
export interface Layer {
  get(name: string): RawValue | undefined;
  keys(): Iterable<Scalar>;
  /** The one that wins comes first. */
  definitions(name: string): Definition[];
}

/** Variables that are looked up through their layers when read, so that nothing is copied for a host or a task. */
export class LayeredVariables implements Variables {
  constructor(
    /** Lowest first. */
    private readonly layers: readonly Layer[],
    /** Under `hash_behaviour = merge`, how many of the lowest layers merge their dicts. Those above replace. */
    private readonly merging = 0,
  ) {}

  get(name: string): RawValue | undefined {
    return valueIn(this.layers, this.merging, name);
  }

  names(): Iterable<string> {
    return keysOf(this.layers).map(String);
  }

  /** The one that wins comes first. */
  definitions(name: string): Definition[] {
    return this.layers.toReversed().flatMap((layer) => layer.definitions(name));
  }

  isSecret(name: string): boolean {
    const names = [name, ...usedBy(name, this)];
    if (names.some(soundsSecret)) return true;
    const definitions = names.flatMap((each) => this.definitions(each).slice(0, this.merging > 0 ? undefined : 1));
    return definitions.some((definition) => definition.kind === 'vars_prompt' || mayBeSecret(definition));
  }

  with(...top: Layer[]): LayeredVariables {
    return new LayeredVariables([...this.layers, ...top], this.merging);
  }
}

/** Dicts of one kind, such as the `vars` of a task and of the blocks around it. */
export class DictLayer implements Layer {
  constructor(
    private readonly kind: LayerKind,
    /** Lowest first. */
    private readonly dicts: readonly RawDict[],
    private readonly merges = false,
  ) {}

  get(name: string): RawValue | undefined {
    const dicts = this.holding(name);
    return valueIn(dicts, this.merges ? dicts.length : 0, name);
  }

  keys(): Iterable<Scalar> {
    return keysOf(this.dicts);
  }

  definitions(name: string): Definition[] {
    return this.holding(name)
      .flatMap((dict) => definitionOf(this.kind, dict.get(name), positionIn(dict, name)))
      .toReversed();
  }

  /** The dicts that may have the name. */
  protected holding(_name: string): readonly RawDict[] {
    return this.dicts;
  }
}

/** For the dicts of all roles of a play, which may be hundreds. They must not change afterwards. */
export class IndexedLayer extends DictLayer {
  private readonly dictsByName = new Map<Scalar, RawDict[]>();

  constructor(kind: LayerKind, dicts: readonly RawDict[], merges: boolean) {
    super(kind, dicts, merges);
    for (const dict of dicts) {
      for (const name of dict.keys()) this.dictsByName.set(name, [...this.holding(name), dict]);
    }
  }

  override keys(): Iterable<Scalar> {
    return this.dictsByName.keys();
  }

  protected override holding(name: Scalar): readonly RawDict[] {
    return this.dictsByName.get(name) ?? NO_DICTS;
  }
}

const NO_DICTS: readonly RawDict[] = [];

export type Computations<Subject> = ReadonlyMap<string, (subject: Subject) => RawValue | undefined>;

export function computations<Subject>(
  table: Record<string, (subject: Subject) => RawValue | undefined>,
): Computations<Subject> {
  return new Map(Object.entries(table));
}

/** A layer whose values are worked out when they are read. */
export class ComputedLayer<Subject> implements Layer {
  constructor(
    private readonly kind: LayerKind,
    private readonly table: Computations<Subject>,
    private readonly subject: Subject,
    /** Names that can be read, and are not among its keys. */
    private readonly unlisted: readonly string[] = [],
  ) {}

  get(name: string): RawValue | undefined {
    return this.table.get(name)?.(this.subject);
  }

  keys(): Iterable<Scalar> {
    return [...this.table.keys()].filter((name) => !this.unlisted.includes(name) && this.get(name) !== undefined);
  }

  definitions(name: string): Definition[] {
    return definitionOf(this.kind, this.get(name));
  }
}

export function definitionOf(kind: LayerKind, value: RawValue | undefined, position?: Position): Definition[] {
  return value === undefined ? [] : [{ kind, value, position }];
}

export function positionIn(dict: RawDict, name: Scalar): Position | undefined {
  return dict instanceof SourceDict ? dict.keyPosition(name) : undefined;
}

/** The defaults of a play's roles may have 10,000 keys, for which `flatMap` is far slower than `concat`. */
function keysOf(sources: readonly Pick<Layer, 'keys'>[]): Scalar[] {
  return new Array<Scalar>().concat(...sources.map((source) => [...source.keys()]));
}

/** The value of the highest source. Among the lowest `merging` sources, dicts merge until something else replaces them. */
function valueIn(sources: readonly Pick<Layer, 'get'>[], merging: number, name: string): RawValue | undefined {
  let merged: RawDict | undefined;
  for (let level = sources.length - 1; level >= 0; level--) {
    const value = sources[level]?.get(name);
    if (value === undefined) continue;
    if (level >= merging || !isRawDict(value)) return merged ?? value;
    merged = merged ? mergeDicts(value, merged) : value;
  }
  return merged;
}
