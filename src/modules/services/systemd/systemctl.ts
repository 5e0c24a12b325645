import type { HostReader, CommandResult } from '../../../host/access.js';
import { missingProgram, stdoutText } from '../../../host/command-result.js';
import { sh, type Script } from '../../../host/script.js';
import { ModuleFailure } from '../../module.js';
import { complaintOf } from '../../system/programs.js';

export interface SystemctlOptions {
  readonly scope: 'system' | 'user' | 'global';
  readonly no_block: boolean;
  readonly force: boolean | undefined;
}

export interface Unit {
  readonly name: string;
  /** What `systemctl show` says. Empty for a template, and where systemd does not run. */
  readonly properties: ReadonlyMap<string, string>;
  /** Why `systemctl show` failed, if it did. */
  readonly complaint: string | undefined;
  /** The word that `systemctl is-enabled` says, if it was asked and knows the unit. */
  readonly enablement: string | undefined;
  /** Why `systemctl is-enabled` gave no answer, where that does not mean that there is no such unit. */
  readonly enablementFailure?: string;
  /** A script in /etc/init.d has its name. */
  readonly script: 'linked' | 'unlinked' | undefined;
}

export function systemctl({ scope, no_block, force }: SystemctlOptions, verb: string, unit?: string): Script {
  const options = [
    verb === 'is-enabled' && '--full',
    scope !== 'system' && `--${scope}`,
    no_block && '--no-block',
    force && '--force',
  ];
  const words = [...options.filter((option) => typeof option === 'string'), verb, ...(unit ? ['--', unit] : [])];
  if (scope === 'system') return sh`exec systemctl ${words}`;
  // After sudo or su nothing tells where the user's manager listens.
  return sh`export XDG_RUNTIME_DIR="\${XDG_RUNTIME_DIR:-/run/user/$(id -u)}"; exec systemctl ${words}`;
}

export async function inspectUnit(
  reader: HostReader,
  name: string,
  options: SystemctlOptions,
  asksEnablement: boolean,
): Promise<Unit> {
  const [shown, enablement, script] = await Promise.all([
    reader.query(systemctl(options, 'show', name)),
    asksEnablement ? reader.query(systemctl(options, 'is-enabled', name)) : undefined,
    options.scope === 'system' ? reader.query(findScript(name)) : undefined,
  ]);
  requireSystemctl(shown);
  const unit: Unit = {
    name,
    properties: parseProperties(stdoutText(shown)),
    complaint: shown.code === 0 ? undefined : shown.stderr.toString().trim(),
    enablement: enablement && enablementIn(stdoutText(enablement)),
    script: script?.code === 0 ? (script.stdout.length > 0 ? 'linked' : 'unlinked') : undefined,
  };
  const isUnanswered = enablement && unit.enablement === undefined && mustHaveEnablement(unit);
  return isUnanswered ? { ...unit, enablementFailure: complaintOf(enablement).trim() } : unit;
}

export function requireSystemctl(outcome: CommandResult): void {
  if (missingProgram(outcome) !== undefined) throw new ModuleFailure('the host has no program "systemctl"');
}

/** `alias` and `indirect` do not tell whether the unit behind them is enabled. If it is, `--full` lists its links. */
function enablementIn(output: string): string | undefined {
  return /^(alias|indirect)\n\s+\//m.test(output) ? 'enabled' : /^(?!not-found)[a-z-]+$/m.exec(output)?.[0];
}

/** `is-enabled` fails alike for a unit that it does not find and when it is broken. `show` tells which it was. */
function mustHaveEnablement({ name, properties, complaint }: Unit): boolean {
  if (complaint !== undefined) return !/@(\.\w+)?$/.test(name);
  const isFromScript = properties.get('SourcePath')?.includes('/init.d/');
  return Boolean(properties.get('FragmentPath')) && !isFromScript && properties.get('NeedDaemonReload') !== 'yes';
}

function findScript(name: string): Script {
  return sh`[ -f /etc/init.d/${name} ] || exit
    for link in /etc/rc?.d/S??${name}; do [ ! -h "$link" ] || echo linked; done`;
}

/** A value runs over several lines only inside the braces of a command. Of a repeated name the last counts. */
function parseProperties(output: string): Map<string, string> {
  const pairs = output.matchAll(/^(Exec\w*)=(\{[^]*?\})$|^(\w+)=(.*)$/gm);
  return new Map(
    Array.from(pairs, ([, exec, command, name, value]) => [exec ?? name ?? '', (command ?? value ?? '').trim()]),
  );
}
