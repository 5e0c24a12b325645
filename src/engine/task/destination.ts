import { attempt } from '../../errors/attempt.js';
import { UserError } from '../../errors/user-error.js';
import type { Destination } from '../../handlers/contract.js';
import { resolveTarget, type TargetKeywords } from '../../host/target.js';
import { writtenText } from '../../playbook/fields.js';
import { toText } from '../../values/print.js';
import { TemplateText } from '../../values/raw-value.js';
import { isTruthy } from '../../values/truth.js';
import type { Keywords } from '../keywords.js';
import type { OpenPlay } from '../play/open-play.js';
import type { TaskVariables } from './task-variables.js';

/** The host that `delegate_to` names. One that is computed and comes out empty must not mean the host itself. */
export function delegateOf({ task, keywords }: TaskVariables): string | undefined {
  const written = task.scope.keywords.get('delegate_to');
  if (written === undefined) return undefined;
  if (!(written.value instanceof TemplateText)) return keywords.text('delegate_to') || undefined;
  const value = keywords.read('delegate_to', (given) => given, { keepsNull: true });
  if (value === undefined || isTruthy(value)) return value === undefined ? undefined : toText(value);
  throw new UserError(`Empty hostname produced from delegate_to: "${writtenText(written.value)}"`, {
    position: written.position,
    hint: 'to run the task on its own host, give omit or inventory_hostname',
  });
}

export function targetKeywordsOf(keywords: Keywords): TargetKeywords {
  return {
    connection: keywords.text('connection'),
    remoteUser: keywords.text('remote_user'),
    port: keywords.number('port'),
    become: keywords.flag('become'),
    becomeUser: keywords.text('become_user'),
    becomeMethod: keywords.text('become_method'),
    becomeFlags: keywords.text('become_flags'),
    becomeExe: keywords.text('become_exe'),
  };
}

/** The machine and the user that a task acts as. The variables must know their delegate. */
export function destinationOf(
  { run, play }: Pick<OpenPlay, 'run' | 'play'>,
  variables: TaskVariables,
  keywords = targetKeywordsOf(variables.keywords),
): Destination {
  const { settings, options } = run;
  const target = resolveTarget({
    hostName: variables.machineName,
    variable: (name) => variables.machineVariable(name),
    keywords,
    settings,
    passwords: options.passwords,
    playbookFolder: play.folder,
  });
  const stateDir = attempt(
    () => toText(variables.machineVariable('conn3x_state_dir') ?? settings.stateDir ?? '') || undefined,
  );
  return { target, stateDir, isDelegated: variables.isDelegated };
}
