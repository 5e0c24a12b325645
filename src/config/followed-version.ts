import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { onFile } from '../disk/file-error.js';
import { parseCoreVersion, type CoreVersion } from './core-version.js';
import { ansiblePrograms, installedCore, type CoreSettings } from './installed-core.js';

/** The release of ansible-core whose behaviour a run follows. */
export interface FollowedVersion extends CoreVersion {
  /** Completes "follows ansible-core 2.16.3, …". */
  readonly reason: string;
}

interface VersionSettings extends CoreSettings {
  readonly ansibleVersion: string | undefined;
}

const DEFAULT_VERSION: CoreVersion = { full: '2.20.3', major: 2, minor: 20, revision: 3 };

const followedBySettings = new WeakMap<VersionSettings, FollowedVersion>();

/** The setting `ansible_version`, or else the controller's ansible-core, under which the project runs today. */
export function followedVersion(settings: VersionSettings): FollowedVersion {
  const followed = followedBySettings.get(settings) ?? findVersion(settings);
  followedBySettings.set(settings, followed);
  return followed;
}

/** One line for `-v` and `--check-compat`. */
export function describeFollowedVersion(settings: VersionSettings): string {
  const { full, reason } = followedVersion(settings);
  return `Following ansible-core ${full}, ${reason}`;
}

function findVersion(settings: VersionSettings): FollowedVersion {
  const pinned = parseCoreVersion(settings.ansibleVersion ?? '');
  if (pinned) return { ...pinned, reason: 'as the setting ansible_version says' };
  const folder = installedCore(settings);
  const installed = folder === undefined ? undefined : versionIn(folder);
  if (installed) return { ...installed, reason: `which is installed in ${folder}` };
  const [program] = ansiblePrograms(settings);
  const why = program === undefined ? 'none is installed' : `the version of ${program} cannot be told`;
  return { ...DEFAULT_VERSION, reason: `the default, since ${why}` };
}

function versionIn(folder: string): CoreVersion | undefined {
  const path = join(folder, 'release.py');
  const release = onFile('read', path, () => readFileSync(path, 'utf8'));
  return parseCoreVersion(/^__version__ = ["'](.+)["']/m.exec(release)?.[1] ?? '');
}
