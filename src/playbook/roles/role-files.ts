import { readdirSync } from 'node:fs';
import { extname, join, resolve } from 'node:path';
import { isFile, isFolder } from '../../disk/status.js';
import { displayPath, type Position } from '../../errors/position.js';
import { LoadError } from '../../errors/user-error.js';
import type { RawDict, RawValue } from '../../values/raw-value.js';
import type { SourceDict } from '../../yaml/source-nodes.js';
import { contentOf, requireMapping } from '../fields.js';

const EXTENSIONS = ['.yml', '.yaml', '.json', ''];

/** The files of one role. */
export class RoleFiles {
  constructor(
    private readonly folder: string,
    private readonly load: (path: string) => RawValue,
    private readonly usedAt: Position,
    private readonly warn: (message: string, position: Position) => void,
  ) {}

  /** `main` of that part, which need not exist, or the file that `tasks_from` and its kin name, which must if its folder does. */
  find(part: string, from?: string, { folders = false } = {}): string | undefined {
    const base = resolve(this.folder, part, from ?? 'main');
    if (!base.startsWith(`${this.folder}/`)) {
      throw new LoadError(`${part}_from names a file outside the role: ${from}`, { position: this.usedAt });
    }
    const found = (from === undefined ? EXTENSIONS : ['', ...EXTENSIONS])
      .map((extension) => base + extension)
      .find((path) => isFile(path) || (folders && isFolder(path)));
    if (found !== undefined || from === undefined) return found;
    const missing = `could not find ${displayPath(base)}, which ${part}_from names`;
    if (isFolder(join(this.folder, part))) throw new LoadError(missing, { position: this.usedAt });
    this.warn(missing, this.usedAt);
    return undefined;
  }

  /** The layers of `defaults` or `vars`, which may be a folder of files. */
  variables(part: 'defaults' | 'vars', from?: string): RawDict[] {
    const path = this.find(part, from, { folders: true });
    return (path === undefined ? [] : filesAt(path)).flatMap((file) => this.mapping(file) ?? []);
  }

  meta(name: 'main' | 'argument_specs'): SourceDict | undefined {
    const base = join(this.folder, 'meta', name);
    const path = EXTENSIONS.map((extension) => base + extension).find((file) => isFile(file));
    return path === undefined ? undefined : this.mapping(path);
  }

  private mapping(path: string): SourceDict | undefined {
    const value = this.load(path);
    const isEmpty = value === null || (Array.isArray(value) && value.length === 0);
    return isEmpty ? undefined : requireMapping(contentOf(path, value), displayPath(path));
  }
}

function filesAt(path: string): string[] {
  if (!isFolder(path)) return [path];
  return readdirSync(path)
    .filter((name) => !name.startsWith('.') && !name.endsWith('~') && EXTENSIONS.includes(extname(name)))
    .toSorted()
    .flatMap((name) => filesAt(join(path, name)));
}
