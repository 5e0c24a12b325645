import { accessSync, constants, existsSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { isFolder } from '../disk/status.js';
import type { Position, SourceFile } from '../errors/position.js';
import { UserError } from '../errors/user-error.js';
import { resolvePath, type Environment } from './setting-types.js';

export class SettingError extends UserError {
  override readonly exitCode: number = 5;
}

export interface ConfigEntry {
  text: string;
  readonly position: Position;
}

export interface ConfigFile {
  readonly path: string;
  /** By `section.key`. */
  readonly entries: ReadonlyMap<string, ConfigEntry>;
}

const WORLD_WRITABLE = 0o002;

/** The first `ansible.cfg` in Ansible's order. The others are not read. */
export function readConfigFile(env: Environment, cwd: string, warn: (text: string) => void): ConfigFile | undefined {
  const context = { env, cwd, folder: cwd };
  const named = env['ANSIBLE_CONFIG'] ? inFolder(resolvePath(env['ANSIBLE_CONFIG'], context)) : undefined;
  const local = join(cwd, 'ansible.cfg');
  // Anyone could have put the file there, and it can name programs to run.
  const unsafe = existsSync(local) && (statSync(cwd).mode & WORLD_WRITABLE) !== 0;
  const path = [named, unsafe ? undefined : local, resolvePath('~/.ansible.cfg', context), '/etc/ansible/ansible.cfg']
    .filter((candidate) => candidate !== undefined)
    .find(isReadableFile);
  if (unsafe && (named === undefined || path !== named)) {
    warn(`${local} is not read, because everyone may write to its folder; name it in ANSIBLE_CONFIG to trust it`);
  }
  if (path === undefined) return undefined;
  return { path, entries: parseConfig({ path, text: new TextDecoder().decode(readFileSync(path)), secret: true }) };
}

function inFolder(path: string): string {
  return isFolder(path) ? join(path, 'ansible.cfg') : path;
}

function isReadableFile(path: string): boolean {
  try {
    accessSync(path, constants.R_OK);
    return !statSync(path).isDirectory();
  } catch {
    return false;
  }
}

/** The dialect of Python's `configparser`, in which only `;` starts a comment after a value. */
function parseConfig(file: SourceFile): Map<string, ConfigEntry> {
  const entries = new Map<string, ConfigEntry>();
  const sections = new Set<string>();
  let section: string | undefined;
  let last: { entry: ConfigEntry; indent: number } | undefined;
  for (const { 0: whole, index } of file.text.matchAll(/^.+$/gm)) {
    const line = whole.replace(/(^|\s);.*/, '').trim();
    if (line === '' || line.startsWith('#')) continue;
    const indent = whole.search(/\S/);
    const position = { file, offset: index + indent };
    const header = /^\[(.+)\]/.exec(line)?.[1];
    if (last && indent > last.indent) {
      last.entry.text = `${last.entry.text}\n${line}`;
    } else if (header !== undefined) {
      if (sections.has(header)) throw new SettingError(`the section [${header}] appears twice`, { position });
      sections.add(header);
      [section, last] = [header, undefined];
    } else {
      last = { entry: addEntry(entries, section, line, position), indent };
    }
  }
  return withSharedEntries(entries, sections);
}

function addEntry(
  entries: Map<string, ConfigEntry>,
  section: string | undefined,
  line: string,
  position: Position,
): ConfigEntry {
  if (section === undefined) throw new SettingError('expected a section, such as [defaults]', { position });
  const separator = line.search(/[=:]/);
  if (separator < 1) throw new SettingError('expected "key = value"', { position });
  const key = line.slice(0, separator).trim().toLowerCase();
  if (entries.has(`${section}.${key}`)) throw new SettingError(`"${key}" is set twice in [${section}]`, { position });
  const entry = { text: line.slice(separator + 1).trim(), position };
  entries.set(`${section}.${key}`, entry);
  return entry;
}

/** What `[DEFAULT]` holds counts as written in every other section. */
function withSharedEntries(entries: Map<string, ConfigEntry>, sections: Set<string>): Map<string, ConfigEntry> {
  const shared = [...entries]
    .filter(([name]) => name.startsWith('DEFAULT.'))
    .flatMap(([name, entry]) =>
      [...sections].map((section) => [section + name.slice('DEFAULT'.length), entry] as const),
    );
  return new Map([...shared, ...entries]);
}
