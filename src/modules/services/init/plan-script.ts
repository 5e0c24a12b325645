import type { HostWriter, CommandResult } from '../../../host/access.js';
import { sh, type Script } from '../../../host/script.js';
import type { Fields } from '../../../values/value.js';
import { ModuleFailure, type Change } from '../../module.js';
import { WITH_SBIN } from '../../system/programs.js';
import { actionDiff, actionFor, switchDiff, type ServiceAction, type ServiceState } from '../state.js';
import { invocation, type InitScript } from './inspect-script.js';

/** What a change adds to the result, given how its command ended. */
type Report = (ran: Fields) => Fields;

/** With no runlevels named, a script is enabled if any runlevel starts it. */
export function enablingChanges(
  script: InitScript,
  enabled: boolean | undefined,
  runlevels: readonly string[],
  report?: Report,
): Change[] {
  if (enabled === undefined) return [];
  const wrong = runlevels.filter((level) => script.runlevels.includes(level) !== enabled);
  if (runlevels.length > 0 ? wrong.length === 0 : script.runlevels.length > 0 === enabled) return [];
  const verb = enabled ? 'enable' : 'disable';
  const command = sh`${WITH_SBIN}; ${linking(script, enabled, wrong)}`;
  return [
    {
      summary: `${verb} ${script.name}`,
      diff: switchDiff('enabled', enabled),
      apply: async (writer) => {
        const ran = checked(await writer.run(command), verb, script);
        return report?.(ran);
      },
    },
  ];
}

export function stateChanges(
  script: InitScript,
  { state, sleep = 0 }: { readonly state: ServiceState | undefined; readonly sleep: number | undefined },
  reapply: boolean,
  report?: Report,
): Change[] {
  const action = state && actionFor(state, script.running === true, reapply);
  if (!action) return [];
  return [
    {
      summary: `${action} ${script.name}`,
      diff: actionDiff(action),
      apply: async (writer) => {
        const ran = checked(await act(writer, script, action, sleep), action, script);
        return report?.(ran);
      },
    },
  ];
}

/** Not every script knows `restart`. A stop that fails does not matter if the start succeeds. */
function act(writer: HostWriter, script: InitScript, action: ServiceAction, pause: number): Promise<CommandResult> {
  if (action !== 'restart') return writer.run(invocation(script, action));
  return writer.run(sh`(${invocation(script, 'stop')}); sleep ${Math.max(0, pause)}; ${invocation(script, 'start')}`);
}

function linking(
  { name, tool, isLinked, runlevels: current }: InitScript,
  enabled: boolean,
  runlevels: string[],
): Script {
  const unfit = runlevels.find((level) => !/^\w[\w.-]*$/.test(level));
  if (unfit !== undefined) throw new ModuleFailure(`"${unfit}" is not a runlevel`);
  switch (tool) {
    case 'update-rc.d': {
      const change = sh`update-rc.d ${name} ${enabled ? 'enable' : 'disable'} ${runlevels}`;
      return isLinked ? change : sh`update-rc.d ${name} defaults && ${change}`;
    }
    case 'chkconfig': {
      const levels = runlevels.length > 0 ? ['--level', runlevels.join('')] : [];
      return sh`chkconfig --add ${name} && chkconfig ${levels} ${name} ${enabled ? 'on' : 'off'}`;
    }
    case 'rc-update': {
      const levels = runlevels.length > 0 ? runlevels : enabled ? ['default'] : current;
      return sh`rc-update ${enabled ? 'add' : 'delete'} ${name} ${levels}`;
    }
    default:
      throw new ModuleFailure(
        `cannot change whether ${name} starts at boot: the host has no update-rc.d, chkconfig or rc-update`,
      );
  }
}

function checked(outcome: CommandResult, verb: string, { name }: InitScript): Fields {
  const ran = { rc: BigInt(outcome.code), stdout: outcome.stdout.toString(), stderr: outcome.stderr.toString() };
  if (outcome.code !== 0)
    throw new ModuleFailure(`Failed to ${verb} service ${name}: ${ran.stderr || ran.stdout}`, ran);
  return ran;
}
