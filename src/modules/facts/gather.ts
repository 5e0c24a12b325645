import type { HostReader } from '../../host/access.js';
import { dict, type Dict } from '../../values/value.js';
import type { Collector, GatherOptions } from './collector.js';
import { observe } from './probe.js';

export const DEFAULT_OPTIONS: GatherOptions = {
  factPath: '/etc/ansible/facts.d',
  timeoutSeconds: 10,
};

export interface Gathered {
  /** Keys have no `ansible_` prefix. */
  readonly facts: Dict;
  readonly warnings: readonly string[];
}

/** Gathers these collectors' facts in one round trip. */
export async function gather(
  reader: HostReader,
  collectors: readonly Collector[],
  options: GatherOptions = DEFAULT_OPTIONS,
): Promise<Gathered> {
  const seen = await observe(
    reader,
    collectors.map((collector) => collector.probe(options)),
  );
  const warnings: string[] = [];
  const warn = (text: string): void => void warnings.push(text);
  return { facts: new Map(collectors.flatMap((collector) => [...dict(collector.facts(seen, warn))])), warnings };
}
