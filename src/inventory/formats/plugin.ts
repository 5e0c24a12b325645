import { UserError } from '../../errors/user-error.js';
import { sourceText } from '../../values/raw-value.js';
import { SourceDict } from '../../yaml/source-nodes.js';
import type { InventoryContext } from '../context.js';
import type { Graph } from '../graph.js';
import { FatalFault, NotThisFormat, type Format } from './format.js';
import { loadInventoryFile } from './yaml.js';

/** With its hosts or groups missing, the other hosts would get wrong values. So unlike other faults it ends the run. */
export class PluginFault extends FatalFault {}

/** `auto`: a file that names a plugin and holds its settings, such as `aws_ec2.yml`. */
export function pluginFile(earlierSources: readonly string[]): Format {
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
export function enabledPlugin(name: string, earlierSources: readonly string[]): Format[] {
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
