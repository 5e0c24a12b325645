import type { HostCounts } from '../../engine/events.js';
import { toText } from '../../values/print.js';
import { isDict, type Dict, type Value } from '../../values/value.js';
import { oneLine } from '../printable.js';
import type { Style, Tone } from '../style.js';
import { resultJson } from './shown-result.js';

const COLUMNS: readonly (readonly [keyof HostCounts, Tone])[] = [
  ['ok', 'ok'],
  ['changed', 'changed'],
  ['unreachable', 'unreachable'],
  ['failed', 'failed'],
  ['skipped', 'skipped'],
  ['rescued', 'ok'],
  ['ignored', 'warning'],
];
const NAME_WIDTH = 26;
/** The key of custom statistics that belong to no host. */
export const WHOLE_RUN = '_run';

export function recapText(hosts: ReadonlyMap<string, HostCounts>, style: Style): string {
  const lines = [...hosts].sort(byName).map(([host, counts]) => hostLine(oneLine(host), counts, style));
  return `${style.banner('PLAY RECAP')}${lines.join('')}\n`;
}

/** What `set_stats` collected. */
export function customStatsText(stats: Dict, style: Style): string {
  if (stats.size === 0) return '';
  const line = (name: string, values: Value): string =>
    `\t${oneLine(name)}: ${isDict(values) ? resultJson(values, 1).replaceAll('\n', '') : ''}\n`;
  const hosts = [...stats].map(([host, values]): [string, Value] => [toText(host), values]).sort(byName);
  const run = stats.get(WHOLE_RUN);
  return [
    style.banner('CUSTOM STATS:'),
    ...hosts.filter(([host]) => host !== WHOLE_RUN).map(([host, values]) => line(host, values)),
    run === undefined ? '' : `\n${line('RUN', run)}`,
    '\n',
  ].join('');
}

function hostLine(host: string, counts: HostCounts, style: Style): string {
  const tone = counts.failed + counts.unreachable > 0 ? 'failed' : counts.changed > 0 ? 'changed' : 'ok';
  const cells = COLUMNS.map(([name, colour]) =>
    style.paint(`${name}=${String(counts[name]).padEnd(4)}`, counts[name] > 0 ? colour : undefined),
  );
  return `${style.paint(host, tone)}${' '.repeat(Math.max(0, NAME_WIDTH - host.length))} : ${cells.join(' ')}\n`;
}

function byName([one]: readonly [string, unknown], [other]: readonly [string, unknown]): number {
  return one < other ? -1 : 1;
}
