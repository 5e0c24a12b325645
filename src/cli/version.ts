import manifest from '../../package.json' with { type: 'json' };
import { followedVersion } from '../config/followed-version.js';
import type { Settings } from '../config/settings.js';

export function versionText(command: string, settings: Settings): string {
  const { full, reason } = followedVersion(settings);
  return [
    // Tools read the version of ansible-core from the first line, in this form.
    `${command} ${manifest.version} [core ${full}]`,
    `  config file = ${settings.configFile ?? 'None'}`,
    `  configured module search path = ${settings.library.join(':')}`,
    `  ansible collection location = ${settings.collectionsPath.join(':')}`,
    `  executable location = ${process.argv[1]}`,
    `  followed version = ansible-core ${full}, ${reason}`,
    `  node version = ${process.versions.node} (${process.execPath})`,
  ].join('\n');
}
