import type { InventoryContext } from '../context.js';
import type { Format } from './format.js';
import { advancedHostList, hostList } from './host-list.js';
import { ini } from './ini.js';
import { script } from './script.js';
import { toml } from './toml.js';
import { pluginFile, yaml } from './yaml.js';

const FORMATS = new Map<string, Format>([
  ['host_list', hostList],
  ['advanced_host_list', advancedHostList],
  ['script', script],
  ['auto', pluginFile],
  ['yaml', yaml],
  ['ini', ini],
  ['toml', toml],
]);

export function enabledFormats({ settings, warn }: InventoryContext): Format[] {
  return settings.enablePlugins.flatMap((name) => {
    const format = FORMATS.get(name.replace(/^ansible\.(builtin|legacy)\./, ''));
    if (format === undefined) warn(`the inventory plugin "${name}" in enable_plugins is not supported`);
    return format ?? [];
  });
}
