import type { RawDict, RawValue } from '../values/raw-value.js';
import type { Dict, Scalar } from '../values/value.js';
import type { Layer } from './layers.js';

// A host must not be able to say how it is reached, as whom, or where its records lie, by reporting a fact.
const NEVER_INJECTED =
  /^(conn3x_|ansible_(connection|host|port|user|password|timeout|private_key|become|sudo_|su_|doas_|podman_|docker_|shell_|remote_tmp|async_dir|\w+_interpreter$|ssh_(?!host_key_(rsa|dsa|ecdsa|ed25519)_)))/;
const HARMLESS = /^ansible_(hostname|hostnqn|user_(id|uid|gid|gecos|dir|shell))$/;

/** What a run has learnt about one host, and keeps from play to play. */
export class HostStore {
  /** `ansible_facts`. Replaced and never changed, since templates may hold on to it. */
  facts: Dict = new Map();
  /** From `include_vars`. */
  readonly included: RawDict = new Map();
  /** From `set_fact` and `register`. */
  readonly assigned: RawDict = new Map();
  /** The facts under the names that their module gave them. */
  readonly injectedFacts: Layer = {
    get: (name) => this.injected(name),
    keys: () => [...this.factKeys.keys()].filter((name) => this.injected(name) !== undefined),
  };
  private readonly factKeys = new Map<string, Scalar>();

  addFacts(reported: Dict): void {
    this.facts = new Map(this.facts);
    for (const [key, value] of reported) {
      const name = String(key);
      const short = name === 'ansible_local' ? name : name.replace(/^ansible_/, '');
      this.facts.set(short, value);
      if (!NEVER_INJECTED.test(name) || HARMLESS.test(name)) this.factKeys.set(name, short);
    }
  }

  clearFacts(): void {
    this.facts = new Map();
    this.factKeys.clear();
  }

  private injected(name: string): RawValue | undefined {
    const key = this.factKeys.get(name);
    return key === undefined ? undefined : this.facts.get(key);
  }
}
