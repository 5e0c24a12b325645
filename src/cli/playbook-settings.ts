import { resolvePath } from '../config/setting-types.js';
import { loadSettings, type Settings } from '../config/settings.js';
import type { CommonFlag } from './common-flags.js';
import type { CommandLine } from './flags/parse.js';
import { UsageError } from './main.js';
import type { PlaybookFlag } from './playbook-flags.js';

/** The other commands have some of the flags of `conn3x-playbook`, and one more that is a setting. */
type SettingFlag = PlaybookFlag | CommonFlag;
type SettingsLine = CommandLine<SettingFlag>;

/** The settings of a run: its flags, over the environment and `ansible.cfg`. */
export function settingsOf(
  line: SettingsLine,
  warn: (text: string) => void,
  { env, cwd }: Pick<Settings, 'env' | 'cwd'> = { env: process.env, cwd: process.cwd() },
): Settings {
  refuseConflicts(line);
  const path = (text: string): string => resolvePath(text, { env, cwd, folder: cwd });
  const settings = loadSettings({ flags: flagSettings(line, path), env, cwd, warn });
  const listed = (name: SettingFlag, separator: string): string[] =>
    line
      .all(name)
      .flatMap((text) => text.split(separator))
      .map((item) => item.trim());
  // These flags add to their setting, where the others replace theirs.
  return {
    ...settings,
    verbosity: settings.verbosity + line.count('verbose'),
    tagsRun: [...settings.tagsRun, ...listed('tags', ',')],
    tagsSkip: [...settings.tagsSkip, ...listed('skip-tags', ',')],
    library: [...listed('module-path', ':').filter(Boolean).map(path), ...settings.library],
  };
}

function refuseConflicts(line: SettingsLine): void {
  for (const name of ['durable-handlers', 'track-handlers', 'adopt-handlers'] as const)
    line.refuseTogether('no-durable-handlers', name);
  line.refuseTogether('ask-pass', 'connection-password-file');
  line.refuseTogether('ask-become-pass', 'become-password-file');
  line.refuseTogether('ask-vault-password', 'vault-password-file');
  for (const program of ['scp', 'sftp'] as const) {
    if (!line.last(`${program}-extra-args`)) continue;
    throw new UsageError(`--${program}-extra-args is not supported: files are copied over the SSH connection itself`, {
      hint: 'options of ssh go in --ssh-common-args',
    });
  }
}

function flagSettings(line: SettingsLine, path: (text: string) => string): Partial<Settings> {
  const on = (name: SettingFlag): true | undefined => line.has(name) || undefined;
  const file = (name: SettingFlag): string | undefined => {
    const text = line.last(name);
    return text === undefined || text === '-' ? text : path(text);
  };
  const sources = line.all('inventory').map((source) => (source.includes(',') ? source : path(source)));
  return {
    inventory: sources.length > 0 ? sources : undefined,
    forks: line.wholeNumber('forks', 1),
    forceHandlers: on('force-handlers'),
    durableHandlers: line.has('no-durable-handlers') ? false : on('durable-handlers'),
    trackHandlers: on('track-handlers'),
    strictHandlers: on('strict-handlers'),
    transport: line.last('connection'),
    remoteUser: line.last('user'),
    privateKeyFile: file('private-key'),
    askPass: on('ask-pass'),
    connectionPasswordFile: file('connection-password-file'),
    timeout: line.wholeNumber('timeout', 0),
    sshCommonArgs: line.last('ssh-common-args'),
    sshExtraArgs: line.last('ssh-extra-args'),
    become: on('become'),
    becomeUser: line.last('become-user'),
    becomeMethod: line.last('become-method'),
    becomeAskPass: on('ask-become-pass'),
    becomePasswordFile: file('become-password-file'),
    playbookDir: file('playbook-dir'),
    showSecrets: on('show-secrets'),
    eventsFile: file('events'),
    reportFiles: line.has('report') ? line.all('report').map(path) : undefined,
    askVaultPass: on('ask-vault-password'),
  };
}
