import { createRequire } from 'node:module';
import type * as Toml from 'smol-toml';
import type { Position, SourceFile } from '../../errors/position.js';
import { UserError } from '../../errors/user-error.js';
import { isRawDict, sourceText, trustedText, type RawDict, type RawValue } from '../../values/raw-value.js';
import { kindOfPlain, SCALAR_READERS } from '../../yaml/scalars.js';
import { SourceDict } from '../../yaml/source-nodes.js';
import type { Format } from './format.js';
import { GroupTreeReader } from './group-tree.js';

export const toml: Format = {
  readsFiles: true,
  accepts: (path) => path.endsWith('.toml'),
  read(path, graph, context) {
    const file = context.files.readSource(path);
    const groups = toDict(parse(file), { file, offset: 0 });
    if (groups.size === 0) throw new UserError('the file is empty');
    for (const body of groups.values()) if (isRawDict(body)) nameChildren(body);
    new GroupTreeReader(graph, context).readGroups(groups);
  },
};

function parse(file: SourceFile): Toml.TomlTable {
  // Few projects use TOML, so the others do not wait for its parser to load.
  const library: typeof Toml = createRequire(import.meta.url)('smol-toml');
  try {
    return library.parse(file.text, { integersAsBigInt: true });
  } catch (error) {
    if (!(error instanceof library.TomlError)) throw error;
    const lineStart = file.text.split('\n', error.line - 1).reduce((sum, line) => sum + line.length + 1, 0);
    const [reason = ''] = error.message.split('\n');
    throw new UserError(reason, { position: { file, offset: lineStart + error.column - 1 } });
  }
}

/** TOML has no null to give each child, so it lists them. */
function nameChildren(group: RawDict): void {
  const children = group.get('children');
  if (children === undefined) return;
  if (!Array.isArray(children)) throw new UserError('"children" must be a list of names');
  group.set('children', new Map(children.map((child) => [sourceText(child) ?? null, null])));
}

/** The parser gives no places, so everything stands at `start`. */
function toDict(table: Toml.TomlTable, start: Position): RawDict {
  const dict = new SourceDict(start);
  for (const [key, value] of Object.entries(table)) dict.set(key, toRaw(value, start));
  return dict;
}

function toRaw(value: Toml.TomlValue, start: Position): RawValue {
  if (typeof value === 'string') return trustedText(value, start);
  if (typeof value !== 'object') return value;
  if (Array.isArray(value)) return value.map((item) => toRaw(item, start));
  if (!(value instanceof Date)) return toDict(value, start);
  const text = value.toISOString().replace('.000', '');
  return kindOfPlain(text) === 'timestamp' ? SCALAR_READERS.timestamp(text) : text;
}
