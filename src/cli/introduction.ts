import { describeFollowedVersion } from '../config/followed-version.js';
import type { Settings } from '../config/settings.js';
import { versionText } from './version.js';

/** What a command says of itself before it starts, from `-v` on. */
export function introduction(command: string, settings: Settings): string[] {
  const { configFile, verbosity } = settings;
  if (verbosity < 1) return [];
  return [
    ...(verbosity >= 2 ? [versionText(command, settings)] : []),
    configFile ? `Using ${configFile} as config file` : 'No config file found; using defaults',
    describeFollowedVersion(settings),
  ];
}
