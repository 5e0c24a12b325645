import manifest from '../../package.json' with { type: 'json' };
import type { Settings } from '../config/settings.js';

/** The release of ansible-core whose behaviour we match. Tools read it from the first line, in this form. */
const CORE = '2.20.3';

export function versionText(command: string, settings: Settings): string {
  return [
    `${command} ${manifest.version} [core ${CORE}]`,
    `  config file = ${settings.configFile ?? 'None'}`,
    `  configured module search path = ${settings.library.join(':')}`,
    `  ansible collection location = ${settings.collectionsPath.join(':')}`,
    `  executable location = ${process.argv[1]}`,
    `  node version = ${process.versions.node} (${process.execPath})`,
  ].join('\n');
}
