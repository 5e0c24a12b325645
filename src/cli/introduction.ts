import { describeFollowedVersion } from '../config/followed-version.js';
import type { Settings } from '../config/settings.js';
import { versionText } from './version.js';

/** What a command says of itself before it starts, from `-v` on. The report of `--check-compat` names the version itself. */
export function introduction(command: string, settings: Settings, checksCompat = false): string[] {
  const { configFile, verbosity } = settings;
  if (verbosity < 1) return [];
  return [
    ...(verbosity >= 2 ? [versionText(command, settings)] : []),
    configFile ? `Using ${configFile} as config file` : 'No config file found; using defaults',
    ...(checksCompat ? [] : [describeFollowedVersion(settings)]),
  ];
}
