import { isDict, type Dict, type Value } from '../values/value.js';
import type { HostCounts } from './events.js';

/** The figures of the recap. */
export class Stats {
  readonly hosts = new Map<string, HostCounts>();
  /** What `set_stats` set, by host, or under `_run`. */
  readonly custom: Dict = new Map();

  count(host: string, what: keyof HostCounts): void {
    let counts = this.hosts.get(host);
    if (counts === undefined) {
      counts = { ok: 0, changed: 0, unreachable: 0, failed: 0, skipped: 0, rescued: 0, ignored: 0 };
      this.hosts.set(host, counts);
    }
    counts[what] += 1;
  }

  setCustom(host: string | undefined, data: Dict, aggregate: boolean): void {
    const before = this.custom.get(host ?? '_run');
    const values: Dict = new Map(isDict(before) ? before : []);
    for (const [key, value] of data) {
      const old = values.get(key);
      values.set(key, aggregate && old !== undefined ? added(old, value) : value);
    }
    this.custom.set(host ?? '_run', values);
  }
}

/** Values of different types do not add up, and the first stays. */
function added(old: Value, more: Value): Value {
  if (typeof old === 'bigint' && typeof more === 'bigint') return old + more;
  if (typeof old === 'number' && typeof more === 'number') return old + more;
  if (typeof old === 'string' && typeof more === 'string') return old + more;
  if (Array.isArray(old) && Array.isArray(more)) return [...old, ...more];
  return isDict(old) && isDict(more) ? new Map([...old, ...more]) : old;
}
