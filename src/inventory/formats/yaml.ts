import { extname } from 'node:path';
import { LoadError, UserError } from '../../errors/user-error.js';
import { isRawDict, sourceText, type RawValue } from '../../values/raw-value.js';
import { SourceDict, SourceList } from '../../yaml/source-nodes.js';
import type { InventoryContext } from '../context.js';
import { NotThisFormat, type Format } from './format.js';
import { GroupTreeReader } from './group-tree.js';

export const yaml: Format = {
  readsFiles: true,
  accepts: (path, { settings }) => ['', ...settings.yamlValidExtensions].includes(extname(path)),
  read(path, graph, context) {
    const data = loadInventoryFile(path, context);
    refusePlugin(data);
    if (isRawDict(data) && data.size > 0) return new GroupTreeReader(graph, context).readGroups(data);
    const Fault = extname(path) === '' ? NotThisFormat : UserError;
    const position = data instanceof SourceList ? data.position : undefined;
    throw new Fault('a YAML inventory must be a mapping of groups', { position });
  },
};

/** A file that holds the settings of a plugin, such as `aws_ec2.yml`. */
export const pluginFile: Format = {
  readsFiles: true,
  accepts: (path) => /\.ya?ml$/.test(path),
  read(path, _graph, context) {
    refusePlugin(loadInventoryFile(path, context));
    throw new NotThisFormat('it has no "plugin" key');
  },
};

function refusePlugin(data: RawValue): void {
  if (!(data instanceof SourceDict) || !data.get('plugin')) return;
  throw new UserError(`the inventory plugin "${sourceText(data.get('plugin')) ?? ''}" is not supported`, {
    position: data.valuePosition('plugin'),
    hint: 'give an inventory script that runs ansible-inventory on this file',
  });
}

/** A file with no ending is more often INI, unless it starts as YAML does. */
export function loadInventoryFile(path: string, { files }: InventoryContext): RawValue {
  try {
    return files.loadData(path);
  } catch (error) {
    if (!(error instanceof LoadError) || extname(path) !== '') throw error;
    const firstLine = /^[ \t]*[^\s#].*/m.exec(error.position?.file.text ?? '')?.[0] ?? '';
    throw /^(---|\{|[\w-]+:\s*$)/.test(firstLine) ? error : new NotThisFormat(error.message, error);
  }
}
