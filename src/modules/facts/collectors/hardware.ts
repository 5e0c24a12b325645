import type { Fields } from '../../../values/value.js';
import type { Collector } from '../collector.js';
import { joinProbes, type Observations } from '../probe.js';
import { colonPairs, count, words } from '../text.js';
import { DEVICE_PROBE, deviceFacts } from './devices.js';
import { FIRMWARE_PROBE, firmwareFacts } from './firmware.js';
import { LVM_PROBE, lvmFacts } from './lvm.js';
import { mountFacts, probeMounts } from './mounts.js';
import { platform } from './platform.js';
import { PROCESSOR_PROBE, processorFacts } from './processor.js';

export const hardware: Collector = {
  name: 'hardware',
  aliases: ['processor', 'processor_cores', 'processor_count', 'mounts', 'devices'],
  needs: [platform],
  probe: (options) =>
    joinProbes([
      { files: ['/proc/meminfo', '/proc/uptime'] },
      PROCESSOR_PROBE,
      FIRMWARE_PROBE,
      DEVICE_PROBE,
      LVM_PROBE,
      probeMounts(options),
    ]),
  // All of these come from /proc and /sys. A host without them gets none, rather than no memory and no processor.
  facts: (seen, warn) =>
    !seen.exists('/proc/meminfo')
      ? {}
      : {
          ...processorFacts(seen),
          ...memoryFacts(seen),
          ...firmwareFacts(seen),
          ...deviceFacts(seen),
          ...lvmFacts(seen, warn),
          ...mountFacts(seen),
          uptime_seconds: count(seen.text('/proc/uptime')?.split('.')[0]),
        },
};

function memoryFacts(seen: Observations): Fields {
  const amounts = new Map(colonPairs(seen.text('/proc/meminfo')));
  const megabytes = (name: string): bigint => count(words(amounts.get(name) ?? '')[0]) / 1024n;
  const [total, free] = [megabytes('MemTotal'), megabytes('MemFree')];
  const [swapTotal, swapFree] = [megabytes('SwapTotal'), megabytes('SwapFree')];
  const reclaimable = free + megabytes('Cached') + megabytes('Buffers');
  return {
    memtotal_mb: total,
    memfree_mb: free,
    swaptotal_mb: swapTotal,
    swapfree_mb: swapFree,
    memory_mb: {
      real: { total, used: total - free, free },
      nocache: { free: reclaimable, used: total - reclaimable },
      swap: { total: swapTotal, free: swapFree, used: swapTotal - swapFree, cached: megabytes('SwapCached') },
    },
  };
}
