import { resolvePath } from '../config/setting-types.js';
import { loadSettings, type Settings } from '../config/settings.js';
import { withoutIdleFactCache } from '../report/ansible-runner/environment.js';
import { UsageError } from './main.js';
import type { PlaybookCommandLine, PlaybookFlag } from './playbook-flags.js';

/** The settings of a run: its flags, over the environment and `ansible.cfg`. */
export function settingsOf(
  line: PlaybookCommandLine,
  warn: (text: string) => void,
  { env, cwd }: Pick<Settings, 'env' | 'cwd'> = { env: withoutIdleFactCache(process.env), cwd: process.cwd() },
): Settings {
  refuseConflicts(line);
  const path = (text: string): string => resolvePath(text, { env, cwd, folder: cwd });
  const settings = loadSettings({ flags: flagSettings(line, path), env, cwd, warn });
  const listed = (name: PlaybookFlag, separator: string): string[] =>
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

function refuseConflicts(line: PlaybookCommandLine): void {
  line.refuseTogether('ask-pass', 'connection-password-file');
  line.refuseTogether('ask-become-pass', 'become-password-file');
  line.refuseTogether('ask-vault-password', 'vault-password-file');
  for (const program of ['scp', 'sftp'] as const) {
    if (!line.last(`${program}-extra-args`)) continue;
    throw new UsageError(`--${program}-extra-args is not supported: files travel over the SSH connection itself`, {
      hint: 'options of ssh go in --ssh-common-args',
    });
  }
}

function flagSettings(line: PlaybookCommandLine, path: (text: string) => string): Partial<Settings> {
  const on = (name: PlaybookFlag): true | undefined => line.has(name) || undefined;
  const file = (name: PlaybookFlag): string | undefined => {
    const text = line.last(name);
    return text === undefined || text === '-' ? text : path(text);
  };
  const sources = line.all('inventory').map((source) => (source.includes(',') ? source : path(source)));
  return {
    inventory: sources.length > 0 ? sources : undefined,
    forks: line.wholeNumber('forks', 1),
    forceHandlers: on('force-handlers'),
    durableHandlers: on('durable-handlers'),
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
    askVaultPass: on('ask-vault-password'),
  };
}
