import { extname } from 'node:path';
import { LoadError, UserError } from '../../errors/user-error.js';
import { isRawDict, sourceText, type RawValue } from '../../values/raw-value.js';
import { SourceDict, SourceList } from '../../yaml/source-nodes.js';
import type { InventoryContext } from '../context.js';
import { FatalFault, NotThisFormat, type Format } from './format.js';
import { GroupTreeReader } from './group-tree.js';

const NO_BREAK_SPACE = '\u00a0';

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

function refusePlugin(data: RawValue): void {
  if (!(data instanceof SourceDict) || !data.get('plugin')) return;
  const name = sourceText(data.get('plugin')) ?? '';
  throw new UserError(
    `this file holds the settings of the inventory plugin "${name}", and "auto" is not in enable_plugins`,
    {
      position: data.valuePosition('plugin'),
    },
  );
}

/** A file with no ending is more often INI, unless it starts as YAML does. */
export function loadInventoryFile(path: string, { files }: InventoryContext): RawValue {
  try {
    return files.loadData(path);
  } catch (error) {
    if (!(error instanceof LoadError)) throw error;
    const text = error.position?.file.text ?? '';
    const firstLine = /^[ \t]*[^\s#].*/m.exec(text)?.[0] ?? '';
    if (extname(path) === '' && !/^(---|\{|[\w-]+:\s*$)/.test(firstLine)) throw new NotThisFormat(error.message, error);
    // Ansible may read such a file, so going on without it would surprise.
    throw text.includes(NO_BREAK_SPACE) ? new FatalFault(error.message, error) : error;
  }
}
