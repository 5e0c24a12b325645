import { resolve } from 'node:path';
import type { ArgumentParser } from '../role-test/request.js';
import { parseCommandLine } from './flags/parse.js';
import { UsageError } from './main.js';
import { PLAYBOOK_COMMAND, type PlaybookFlag } from './playbook-flags.js';
import { settingsOf } from './playbook-settings.js';

/** The flags of `conn3x-playbook` that a test follows. The others ask a question, print a list or write a report. */
// prettier-ignore
const FOLLOWED: readonly PlaybookFlag[] = [
  'inventory', 'limit', 'extra-vars', 'module-path', 'check', 'diff', 'tags', 'skip-tags', 'start-at-task', 'forks',
  'force-handlers', 'notify', 'durable-handlers', 'no-durable-handlers', 'strict-handlers', 'track-handlers',
  'connection', 'user', 'private-key', 'timeout', 'ssh-common-args', 'ssh-extra-args',
  'become', 'become-user', 'become-method', 'vault-id', 'vault-password-file', 'flush-cache', 'verbose',
];

/** Reads a scenario's `ansible_args`, and what follows `--`, as `conn3x-playbook` would. */
export const parsePlaybookArguments: ArgumentParser = (words) => {
  const line = parseCommandLine(PLAYBOOK_COMMAND, words);
  const other = line.given.find(({ flag }) => !FOLLOWED.some((name) => name === flag.name));
  if (other) throw new UsageError(`--${other.flag.name} is not supported in a test`);
  if (line.operands.length > 0) throw new UsageError(`"${line.operands[0]}" is not a flag of conn3x-playbook`);
  return (place, warn) => {
    const settings = settingsOf(line, warn, place);
    return {
      // The default inventory would bring real hosts into a test.
      settings: line.has('inventory') ? settings : { ...settings, inventory: [] },
      limit: line.last('limit'),
      extraVars: line.all('extra-vars').map((text) => absoluteVarsFile(text, place.cwd)),
      check: line.has('check'),
      diff: line.has('diff') || settings.diffAlways,
      startAtTask: line.last('start-at-task'),
      notify: line.all('notify'),
      flushCache: line.has('flush-cache'),
      vault: { ids: line.all('vault-id'), passwordFiles: line.all('vault-password-file') },
    };
  };
};

export function absoluteVarsFile(text: string, cwd: string): string {
  return /^@[^~]/.test(text) ? `@${resolve(cwd, text.slice(1))}` : text;
}
