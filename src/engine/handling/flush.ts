import type { Reference } from '../../playbook/tree.js';
import type { Batch } from '../batch.js';
import type { Errand } from '../cursor.js';
import { alignDebts } from '../durable/settling.js';
import type { HostRun } from '../host-run.js';

/** The flush that ends a section. */
export function closingFlush(batch: Batch, host: HostRun): Errand {
  return { kind: 'errand', run: () => startFlush(batch, host, undefined) };
}

/** Sends a host through the table. Its cursor stops at each handler that is due when it comes to it. */
export async function startFlush(batch: Batch, host: HostRun, only: readonly Reference[] | undefined): Promise<void> {
  if (host.queue.isEmpty) return;
  const { table } = batch;
  const chosen = only && new Set(only.flatMap(({ name }) => table.answer(name)));
  const order = table.inRunOrder();
  const deliveries = host.queue.deliver(table, chosen);
  host.cursor.enter(chosen ? order.filter((handler) => chosen.has(handler)) : order);
  if (batch.settings.isDurable) await alignDebts(batch, deliveries);
}
