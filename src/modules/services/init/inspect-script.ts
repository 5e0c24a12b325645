import type { HostReader, CommandResult } from '../../../host/access.js';
import { stdoutText, succeeded } from '../../../host/command-result.js';
import { sh, type Script } from '../../../host/script.js';
import { splitWords } from '../../../values/shell-words.js';
import { ModuleFailure } from '../../module.js';
import { WITH_SBIN } from '../../system/programs.js';
import { serviceNotFound, type ServiceState } from '../state.js';

export interface ScriptCall {
  readonly name: string;
  readonly state: ServiceState | undefined;
  /** Text in the list of processes that shows the service to be running, for a script with no `status`. */
  readonly pattern: string | undefined;
  readonly arguments: string | undefined;
}

export interface InitScript {
  readonly name: string;
  readonly arguments: readonly string[];
  /** `undefined` unless a state is wanted. */
  readonly running: boolean | undefined;
  /** The program that links scripts to runlevels. */
  readonly tool: string | undefined;
  /** The runlevels that start it. */
  readonly runlevels: readonly string[];
  /** Some runlevel starts or stops it. */
  readonly isLinked: boolean;
}

// LSB's codes for a service that does not run, and the one that some scripts take from sysexits.
const STOPPED_CODES = [1, 2, 3, 4, 69];
const SAYS_STOPPED = /stop|not run|is dead|dead but|could not access pid file/i;

export async function inspectScript(reader: HostReader, call: ScriptCall): Promise<InitScript> {
  const { name, state, pattern } = call;
  if (!/^[^-/][^/]*$/.test(name)) throw serviceNotFound(name);
  const words = argumentWords(call.arguments ?? '');
  const status =
    pattern === undefined ? invocation({ name, arguments: words }, 'status') : sh`ps auxww 2>/dev/null || ps`;
  const [found, answer] = await Promise.all([reader.query(links(name)), state && reader.query(status)]);
  if (found.code !== 0) throw serviceNotFound(name);
  const [tool, ...paths] = stdoutText(found).split('\n');
  return {
    name,
    arguments: words,
    running: answer && (pattern === undefined ? isRunning(answer) : isListed(pattern, answer)),
    tool: tool || undefined,
    runlevels: paths.flatMap((path) => /(?<=^\/etc\/rc).(?=\.d\/S)|(?<=^\/etc\/runlevels\/)[^/]+/.exec(path) ?? []),
    isLinked: paths.some(Boolean),
  };
}

/** The wrappers give a script the clean environment that it has at boot. */
export function invocation(script: Pick<InitScript, 'name' | 'arguments'>, action: string): Script {
  const { name, arguments: words } = script;
  return sh`${WITH_SBIN}
    if [ -d /run/openrc ]; then exec rc-service ${name} ${action} ${words}; fi
    if command -v service >/dev/null; then exec service ${name} ${action} ${words}; fi
    exec /etc/init.d/${name} ${action} ${words}`;
}

function links(name: string): Script {
  return sh`[ -f /etc/init.d/${name} ] || exit; ${WITH_SBIN}
    for tool in update-rc.d chkconfig rc-update ''; do command -v "$tool" >/dev/null && break; done
    [ ! -d /run/openrc ] || tool=rc-update
    echo "$tool"
    if [ "$tool" = rc-update ]; then set -- /etc/runlevels/*/${name}; else set -- /etc/rc?.d/[SK]??${name}; fi
    [ ! -h "$1" ] || printf '%s\n' "$@"`;
}

function isRunning(status: CommandResult): boolean {
  if (STOPPED_CODES.includes(status.code)) return false;
  if (status.code !== 0) throw new ModuleFailure('failed determining service state, possible typo of service name?');
  // Some scripts exit with 0 whatever they find.
  const said = stdoutText(status).trim();
  return said.includes('\n') || /\bis running\b/.test(said) || !SAYS_STOPPED.test(said);
}

function isListed(pattern: string, processes: CommandResult): boolean {
  return stdoutText(succeeded(processes, 'listing processes')).includes(pattern);
}

function argumentWords(text: string): string[] {
  try {
    return splitWords(text);
  } catch {
    throw new ModuleFailure(`arguments has a quote that is not closed: ${text}`);
  }
}
