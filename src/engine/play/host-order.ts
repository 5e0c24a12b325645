import { randomInt } from 'node:crypto';
import { UserError } from '../../errors/user-error.js';
import type { Play } from '../../playbook/tree.js';
import type { Keywords } from '../keywords.js';
import type { Run } from '../run.js';

const ORDERS = new Map<string, (hosts: string[]) => string[]>([
  ['inventory', (hosts) => hosts],
  ['reverse_inventory', (hosts) => hosts.toReversed()],
  ['sorted', (hosts) => hosts.toSorted()],
  ['reverse_sorted', (hosts) => hosts.toSorted().toReversed()],
  ['shuffle', shuffled],
]);

/** The hosts that a play's patterns find and `--limit` leaves. */
export function hostsMatching(
  patterns: readonly string[],
  { inventory, options }: Pick<Run, 'inventory' | 'options'>,
): string[] {
  return inventory.match(patterns).filter((host) => options.limit?.has(host) ?? true);
}

/** `order` decides who goes first. Variables such as `ansible_play_hosts` do not follow it. */
export function inPlayOrder(hosts: string[], play: Play, keywords: Keywords): string[] {
  const order = keywords.text('order') ?? 'inventory';
  const arrange = ORDERS.get(order);
  if (arrange === undefined) {
    const hint = `it can be ${[...ORDERS.keys()].join(', ')}`;
    throw new UserError(`"${order}" is not an order of hosts`, { position: play.source.valuePosition('order'), hint });
  }
  return arrange(hosts);
}

/** Cuts hosts into the batches of `serial`. The last size repeats, and 0 takes all that are left. */
export function batchesOf(hosts: readonly string[], play: Play, keywords: Keywords): string[][] {
  const sizes = keywords.texts('serial').map((text) => {
    const [, number, percent] = /^\s*(-?\d+(?:\.\d*)?)\s*(%?)\s*$/.exec(text) ?? [];
    if (number === undefined) {
      const position = play.source.valuePosition('serial');
      throw new UserError(`"serial" needs a number or a percentage, not "${text}"`, { position });
    }
    return percent ? Math.trunc((Number(number) / 100) * hosts.length) || 1 : Math.trunc(Number(number));
  });
  const batches: string[][] = [];
  for (let start = 0; start < hosts.length;) {
    const size = sizes[batches.length] ?? sizes.at(-1) ?? 0;
    const end = size > 0 ? start + size : hosts.length;
    batches.push(hosts.slice(start, end));
    start = end;
  }
  return batches;
}

function shuffled(hosts: string[]): string[] {
  return hosts
    .map((host) => ({ host, rank: randomInt(2 ** 40) }))
    .toSorted((left, right) => left.rank - right.rank)
    .map(({ host }) => host);
}
