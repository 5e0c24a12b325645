import { BECOME_SETTINGS } from './become.js';
import { CONNECTION_SETTINGS } from './connection.js';
import { CONTENT_SETTINGS } from './content.js';
import { INVENTORY_SETTINGS } from './inventory.js';
import { OUTPUT_SETTINGS } from './output.js';
import { PLUGIN_SETTINGS } from './plugins.js';
import { RUN_SETTINGS } from './run.js';
import { VAULT_SETTINGS } from './vault.js';

/** Every setting that we act on. The manual's table is generated from this one. */
export const SETTINGS = {
  ...RUN_SETTINGS,
  ...CONTENT_SETTINGS,
  ...PLUGIN_SETTINGS,
  ...INVENTORY_SETTINGS,
  ...CONNECTION_SETTINGS,
  ...BECOME_SETTINGS,
  ...VAULT_SETTINGS,
  ...OUTPUT_SETTINGS,
};
