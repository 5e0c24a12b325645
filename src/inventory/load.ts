import type { InventoryContext } from './context.js';
import { Inventory } from './inventory.js';

/** Reads the sources in order. One that cannot be read gets a warning, and the others still count. */
export function loadInventory(sources: readonly string[], context: InventoryContext): Inventory {
  const inventory = new Inventory(sources, context);
  if (inventory.hostNames().length === 0 && context.settings.localhostWarning) {
    context.warn(
      "provided hosts list is empty, only localhost is available. Note that the implicit localhost does not match 'all'",
    );
  }
  return inventory;
}
