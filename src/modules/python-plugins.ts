import { readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import type { Settings } from '../config/settings.js';
import { isFile } from '../disk/status.js';
import { onFile } from '../disk/file-error.js';
import { Places } from './bridge/places.js';
import type { ModuleSearch } from './module.js';

const KINDS = 'action become cache callback connection filter inventory lookup strategy test vars'.split(' ');

export interface PythonPlugin {
  /** Such as `filter`, for a file in `filter_plugins/`. */
  readonly kind: string;
  readonly path: string;
  /** What a playbook would call it by. For filters and tests these are read from the source, and may be too many. */
  readonly names: readonly string[];
}

/** The Python plugins that lie beside a playbook and its roles. None of them is ever loaded. */
export function pythonPlugins(search: ModuleSearch, settings: Settings): PythonPlugin[] {
  const places = new Places(search, settings);
  return KINDS.flatMap((kind) =>
    places
      .beside(`${kind}_plugins`)
      .flatMap((folder) => places.codeIn(folder).map((name) => join(folder, name)))
      .filter((path) => path.endsWith('.py') && isFile(path))
      .map((path) => ({ kind, path, names: namesIn(kind, path) })),
  );
}

function namesIn(kind: string, path: string): string[] {
  if (kind !== 'filter' && kind !== 'test') return [basename(path, '.py')];
  const source = onFile('read', path, () => readFileSync(path, 'utf8'));
  const [table = ''] = /^( *)def (?:filters|tests)\(.*\n(?:\1\s.*\n?|\s*\n)*/m.exec(source) ?? [];
  return Array.from(
    table.matchAll(/["'](\w+)["']\s*:|[(,]\s*(\w+)=/g),
    ([, quoted, keyword]) => quoted ?? keyword ?? '',
  );
}
