import type { HostReader } from '../../host/access.js';
import { toText } from '../../values/print.js';
import { dict, type Dict } from '../../values/value.js';
import type { TaskContext } from '../module.js';
import type { Collector, GatherOptions } from './collector.js';
import { observe } from './probe.js';

export const DEFAULT_OPTIONS: GatherOptions = {
  factPath: '/etc/ansible/facts.d',
  timeoutSeconds: 10,
  interpreter: undefined,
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

/** The Python that the inventory names for the host, unless it leaves that to be found out. */
export function namedInterpreter({ templater }: TaskContext): string | undefined {
  const named = toText(templater.variable('ansible_python_interpreter') ?? 'auto');
  return named.startsWith('auto') ? undefined : named;
}
