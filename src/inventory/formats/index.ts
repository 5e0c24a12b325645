import { UserError } from '../../errors/user-error.js';
import { sourceText } from '../../values/raw-value.js';
import { SourceDict } from '../../yaml/source-nodes.js';
import type { InventoryContext } from '../context.js';
import type { Graph } from '../graph.js';
import { NotThisFormat, type Format } from './format.js';
import { advancedHostList, hostList } from './host-list.js';
import { ini } from './ini.js';
import { script } from './script.js';
import { toml } from './toml.js';
import { loadInventoryFile, yaml } from './yaml.js';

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

/** With its hosts or groups missing, the other hosts would get wrong values. So unlike other faults it ends the run. */
export class PluginFault extends UserError {}

/** `auto`: a file that names a plugin and holds its settings, such as `aws_ec2.yml`. */
function pluginFile(earlierSources: readonly string[]): Format {
  return {
    readsFiles: true,
    accepts: (path) => /\.ya?ml$/.test(path),
    read(path, graph, context) {
      const data = loadInventoryFile(path, context);
      const name = data instanceof SourceDict && sourceText(data.get('plugin'));
      if (!name) throw new NotThisFormat('it has no "plugin" key');
      try {
        if (parse(name, path, graph, context, earlierSources)) return;
        throw new PluginFault(`the inventory plugin "${name}" does not take this file`, {
          hint: "most plugins take only files with a certain ending: see the plugin's documentation",
        });
      } catch (error) {
        if (error instanceof PluginFault) error.position = data.valuePosition('plugin');
        throw error;
      }
    },
  };
}

/** A Python plugin that `enable_plugins` names. It is asked about every source, file or not. */
function enabledPlugin(name: string, earlierSources: readonly string[]): Format[] {
  return [true, false].map((readsFiles) => ({
    readsFiles,
    accepts: () => true,
    read(source, graph, context) {
      if (!parse(name, source, graph, context, earlierSources)) throw new NotThisFormat(`${name} does not take it`);
    },
  }));
}

function parse(
  name: string,
  source: string,
  graph: Graph,
  { plugins }: InventoryContext,
  earlierSources: readonly string[],
): boolean {
  try {
    if (plugins === undefined) throw new UserError('Python plugins are not available here');
    return plugins.parse(name, source, graph, earlierSources);
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    throw new PluginFault(`the inventory plugin "${name}" failed: ${error.message}`, error);
  }
}
