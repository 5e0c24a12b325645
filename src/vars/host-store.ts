import type { Position } from '../errors/position.js';
import { mergeDicts } from '../inventory/combine.js';
import { isRawDict, type RawDict, type RawValue } from '../values/raw-value.js';
import type { Dict, Scalar } from '../values/value.js';
import { definitionOf, positionIn, type Definition, type Layer } from './layers.js';

// A host must not be able to say how it is reached, as whom, or where its records lie, by reporting a fact.
const NEVER_INJECTED =
  /^(conn3x_|ansible_(connection|host|port|user|password|timeout|private_key|become|sudo_|su_|doas_|podman_|docker_|shell_|remote_tmp|async_dir|\w+_interpreter$|ssh_(?!host_key_(rsa|dsa|ecdsa|ed25519)_)))/;
const HARMLESS = /^ansible_(hostname|hostnqn|user_(id|uid|gid|gecos|dir|shell))$/;

/** Keeps facts between runs, under the names that their module gave them. */
export interface FactCache {
  load(host: string): Dict | undefined;
  /** Gets only the facts that are new. */
  save(host: string, facts: Dict): void;
  clear(host: string): void;
}

interface StoreOptions {
  readonly injectsFacts: boolean;
  readonly mergesDicts: boolean;
  readonly cache: FactCache | undefined;
  /** Without a name, any variable may have changed. */
  readonly onChange: (name?: Scalar) => void;
}

/** What a run has learnt about one host, and keeps from play to play. */
export class HostStore {
  /** `ansible_facts`. Replaced and never changed, since templates may hold on to it. */
  facts: Dict = new Map();
  /** `ansible_facts`, and each fact under the name that its module gave it. */
  readonly factsLayer: Layer = {
    get: (name) => this.fact(name),
    keys: () => [...this.factKeys.keys(), 'ansible_facts'],
    definitions: (name) => definitionOf('facts', this.fact(name)),
  };
  /** From `include_vars`. */
  readonly included = new SetByTasks();
  /** From `set_fact` and `register`. */
  readonly assigned = new SetByTasks();
  private readonly factKeys = new Map<string, Scalar>();

  constructor(
    private readonly host: string,
    private readonly options: StoreOptions,
  ) {
    this.learn(options.cache?.load(host) ?? new Map());
  }

  addFacts(reported: Dict): void {
    this.learn(reported);
    this.options.onChange();
    this.options.cache?.save(this.host, reported);
  }

  clearFacts(): void {
    this.facts = new Map();
    this.factKeys.clear();
    this.options.onChange();
    this.options.cache?.clear(this.host);
  }

  includeVars(variables: RawDict, task: Position): void {
    for (const [name, given] of variables) {
      const earlier = this.options.mergesDicts ? this.included.get(name) : undefined;
      const value = isRawDict(earlier) && isRawDict(given) ? mergeDicts(earlier, given) : given;
      this.included.set(name, { kind: 'include_vars', value, position: positionIn(variables, name) ?? task });
      this.options.onChange(name);
    }
  }

  /** What was assigned before is replaced whatever `hash_behaviour` says, so that a key can be dropped. */
  assign(kind: 'set_fact' | 'register', name: Scalar, value: RawValue, task: Position): void {
    this.assigned.set(name, { kind, value, position: task });
    this.options.onChange(name);
  }

  private learn(reported: Dict): void {
    this.facts = new Map(this.facts);
    for (const [key, value] of reported) {
      const name = String(key);
      const short = shortFactName(name);
      this.facts.set(short, value);
      const isInjected = this.options.injectsFacts && (!NEVER_INJECTED.test(name) || HARMLESS.test(name));
      if (isInjected || name === 'ansible_local') this.factKeys.set(name, short);
    }
  }

  private fact(name: string): RawValue | undefined {
    if (name === 'ansible_facts') return this.facts;
    const key = this.factKeys.get(name);
    return key === undefined ? undefined : this.facts.get(key);
  }
}

/** A fact's key in `ansible_facts`. */
export function shortFactName(name: string): string {
  return name.replace(/^ansible_(?!local$)/, '');
}

class SetByTasks implements Layer {
  private readonly byName = new Map<Scalar, Definition>();

  set(name: Scalar, definition: Definition): void {
    this.byName.set(name, definition);
  }

  get(name: Scalar): RawValue | undefined {
    return this.byName.get(name)?.value;
  }

  keys(): Iterable<Scalar> {
    return this.byName.keys();
  }

  definitions(name: string): Definition[] {
    const definition = this.byName.get(name);
    return definition ? [definition] : [];
  }
}
