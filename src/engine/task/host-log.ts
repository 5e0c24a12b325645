import { UserError } from '../../errors/user-error.js';
import { neverChanges } from '../../handlers/notifiers.js';
import { sh, type Script } from '../../host/script.js';
import type { PreparedCall } from '../../modules/run-module.js';
import { writtenTitle } from '../../playbook/selection.js';
import type { Task } from '../../playbook/tree.js';
import type { Run } from '../run.js';

/** The arguments that say what a module acts on. A command line is content, and is not among them. */
const TARGET_ARGUMENTS = ['dest', 'path', 'name'];
const MOST_CHARACTERS = 200;
const SHORTEST_SECRET = 8;

/** The line in the host's log for a change that is about to be made. It travels in front of the change. */
export function logOfChange(
  { settings, services, operator }: Run,
  { task }: { task: Task },
  call: PreparedCall,
  noLog: boolean,
): Script | undefined {
  if (settings.noTargetSyslog || neverChanges(task) || call instanceof UserError) return undefined;
  const target = TARGET_ARGUMENTS.map((name) => call.args.values.get(name)).find((value) => value !== undefined);
  const names = [target]
    .flat()
    .filter((value) => typeof value === 'string')
    .join(',');
  const isSecret =
    noLog ||
    [...(services.vaultTexts?.pieces() ?? [])].some(
      (secret) => secret.length >= SHORTEST_SECRET && names.includes(secret),
    );
  const fields = { module: call.name, target: isSecret ? '(hidden)' : names, task: writtenTitle(task), operator };
  const line = Object.entries(fields)
    .flatMap(([name, value]) => (value === '' ? [] : [`${name}=${JSON.stringify(value.slice(0, MOST_CHARACTERS))}`]))
    .join(' ');
  const priority = `${settings.syslogFacility.replace(/^LOG_/, '').toLowerCase()}.info`;
  // A host without a log costs no process. The line goes through a pipe, since any user can read a command line.
  return sh`[ ! -S /dev/log ] || printf '%s\n' ${line} | logger -t conn3x -p ${priority}`;
}
