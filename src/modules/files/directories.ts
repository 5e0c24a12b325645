import type { InspectedFile } from '../../host/files/inspect.js';
import { makeDirectories } from '../../host/files/make.js';
import type { Script } from '../../host/script.js';
import { settingsForNew, type FileAttributes } from './attributes.js';
import { resolveMode } from './mode.js';

/** A step that makes a directory and its missing parents, each with the wanted attributes. */
export function directoryCreation(
  path: string,
  host: Pick<InspectedFile, 'umask' | 'selinux'>,
  wanted: FileAttributes,
): Script {
  const { umask } = host;
  const inheriting = { mode: 0o2777 & ~umask, isDirectory: true, umask };
  const modeWithSetGid = wanted.mode === undefined ? undefined : resolveMode(wanted.mode, inheriting);
  return makeDirectories(path, { ...settingsForNew('directory', host, wanted), modeWithSetGid });
}
