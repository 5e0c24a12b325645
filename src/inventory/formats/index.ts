import type { InventoryContext } from '../context.js';
import type { Format } from './format.js';
import { advancedHostList, hostList } from './host-list.js';
import { ini } from './ini.js';
import { enabledPlugin, pluginFile } from './plugin.js';
import { script } from './script.js';
import { toml } from './toml.js';
import { yaml } from './yaml.js';

const FORMATS = new Map<string, Format>([
  ['host_list', hostList],
  ['advanced_host_list', advancedHostList],
  ['script', script],
  ['yaml', yaml],
  ['ini', ini],
  ['toml', toml],
]);

/** `earlierSources` grows as they are read. */
export function enabledFormats({ settings }: InventoryContext, earlierSources: readonly string[]): Format[] {
  return settings.enablePlugins.flatMap((name) => {
    const short = name.replace(/^ansible\.(builtin|legacy)\./, '');
    return short === 'auto' ? pluginFile(earlierSources) : (FORMATS.get(short) ?? enabledPlugin(name, earlierSources));
  });
}
