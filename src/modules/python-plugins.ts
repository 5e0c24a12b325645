import { readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { onFile } from '../disk/file-error.js';
import { isFile, isFolder } from '../disk/status.js';
import { UserError } from '../errors/user-error.js';
import type { Places } from './bridge/places.js';

export const PLUGIN_KINDS = ['action', 'cache', 'callback', 'filter', 'inventory', 'lookup', 'test', 'vars'] as const;
export type PythonPluginKind = (typeof PLUGIN_KINDS)[number];

export interface PluginFile {
  readonly path: string;
  /** The name of the file, which for all but filters and tests is that of the plugin. */
  readonly name: string;
}

/** The project's own plugins of one kind: beside its playbooks and roles, and then on the configured path. */
export function ownPluginFiles(kind: PythonPluginKind, places: Places): PluginFile[] {
  const entriesOf = (folder: string): string[] => places.codeIn(folder).map((name) => join(folder, name));
  const configured = places.settings[`${kind}Plugins`];
  // Ansible looks two levels down from a configured folder.
  const inner = configured.flatMap(entriesOf).filter(isFolder);
  return [...places.beside(`${kind}_plugins`), ...configured, ...inner, ...inner.flatMap(entriesOf)]
    .flatMap(entriesOf)
    .filter((path) => path.endsWith('.py') && isFile(path))
    .map((path) => ({ path, name: basename(path, '.py') }));
}

export function sourceOf({ path }: PluginFile): string {
  return onFile('read', path, () => readFileSync(path, 'utf8'));
}

export function lackOfCoreForPlugins(): UserError {
  return new UserError('Python plugins need ansible-core on the controller, and none is installed', {
    hint: 'install it ("pipx install ansible-core", or your system\'s package), or name it in CONN3X_ANSIBLE_CORE',
  });
}
