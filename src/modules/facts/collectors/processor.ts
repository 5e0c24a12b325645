import type { Fields } from '../../../values/value.js';
import type { Observations, Probe } from '../probe.js';
import { colonPairs, words } from '../text.js';
import { STATUS_FILE, statusField } from './user.js';

const DESCRIBING_KEYS = ['processor', 'Processor', 'vendor_id', 'Vendor', 'model name', 'cpu'];

export const PROCESSOR_PROBE: Probe = { files: ['/proc/cpuinfo', STATUS_FILE] };

export function processorFacts(seen: Observations): Fields {
  const processors = (seen.text('/proc/cpuinfo') ?? '').split('\n\n').map((block) => new Map(colonPairs(block)));
  const logical = processors.filter((fields) => fields.has('processor'));
  const first = logical[0];
  // Architectures that tell no sockets count each logical processor as one.
  const sockets = new Set(logical.flatMap((fields) => fields.get('physical id') ?? [])).size || logical.length;
  const cores = Number(first?.get('cpu cores') ?? 1);
  const threads = Math.max(1, Math.floor(Number(first?.get('siblings') ?? 1) / cores));
  return {
    processor: processors.flatMap((fields) =>
      [...fields].flatMap(([key, text]) => (DESCRIBING_KEYS.includes(key) ? text : [])),
    ),
    flags: first?.has('flags') ? words(first.get('flags') ?? '') : undefined,
    processor_count: BigInt(sockets),
    processor_cores: BigInt(cores),
    processor_threads_per_core: BigInt(threads),
    processor_vcpus: BigInt(logical.length),
    processor_nproc: BigInt(Math.min(logical.length, allowedProcessors(seen))),
  };
}

function allowedProcessors(seen: Observations): number {
  const [list] = statusField(seen, 'Cpus_allowed_list');
  const ranges = list?.split(',').map((range) => range.split('-').map(Number));
  return ranges?.reduce((sum, [from = 0, to = from]) => sum + to - from + 1, 0) ?? Infinity;
}
