import { basename } from 'node:path';
import { followedVersion } from '../../config/followed-version.js';
import { UserError } from '../../errors/user-error.js';
import type { CommandResult } from '../../host/access.js';
import { sh, type Script } from '../../host/script.js';
import { toText } from '../../values/print.js';
import { splitWords } from '../../values/shell-words.js';
import type { CallingTask } from '../module.js';
import { withHome } from '../shell-paths.js';
import { targetText, targetValue } from '../target-variable.js';

/** A program on the host that runs a module. */
export interface Interpreter {
  /** Ends the script if there is none, and otherwise sets what `words` refers to. */
  readonly find: Script;
  readonly words: Script;
  /** The user chose it, as opposed to discovery. */
  readonly isNamed: boolean;
  /** Throws if `find` is what ended the command. */
  require(outcome: CommandResult, module: string): void;
}

const NOT_FOUND = 122;
const PLATFORM_PYTHON = '/usr/libexec/platform-python';

/** The newest and the oldest Python 3 that discovery looks for, from each minor version of ansible-core 2 on. */
const DISCOVERY_RANGES = [
  { since: 22, newest: 15, oldest: 9 },
  { since: 20, newest: 14, oldest: 9 },
  { since: 18, newest: 13, oldest: 8 },
  { since: 17, newest: 12, oldest: 7 },
  { since: 16, newest: 12, oldest: 6 },
];

// Before 2.17, discovery gave the distribution's own Python where it knew the distribution, even beside a newer one.
const DISTRIBUTIONS_OWN = sh`conn3x_own=
  [ ! -e /etc/debian_version ] || conn3x_own=/usr/bin/python3
  [ ! -e /usr/bin/dnf ] || conn3x_own='${PLATFORM_PYTHON} /usr/bin/python3'`;

export function pythonOf(task: CallingTask): Interpreter {
  const chosen = targetText(task, 'ansible_python_interpreter') ?? task.settings.interpreterPython;
  if (!/^auto(_legacy)?(_silent)?$/.test(chosen))
    return named(splitWords(chosen), 'ansible_python_interpreter names it');
  const fallback = targetValue(task, 'ansible_interpreter_python_fallback');
  const { minor } = followedVersion(task.settings);
  const candidates = sh`${(Array.isArray(fallback) ? fallback.map(toText) : discovered(minor)).map(withHome)}`;
  const search = minor < 17 ? sh`${DISTRIBUTIONS_OWN}; ${firstOf(sh`$conn3x_own ${candidates}`)}` : firstOf(candidates);
  return {
    ...foundBy(search, [], 'Python 3', 'install it on the host, or set ansible_python_interpreter'),
    isNamed: false,
  };
}

function discovered(coreMinor: number): string[] {
  const { newest = 11, oldest = 5 } = DISCOVERY_RANGES.find(({ since }) => coreMinor >= since) ?? {};
  const numbered = Array.from({ length: newest - oldest + 1 }, (_, index) => `python3.${newest - index}`);
  return [...numbered, '/usr/bin/python3', 'python3', PLATFORM_PYTHON];
}

/** The program of a script's `#!` line. `ansible_NAME_interpreter` stands in for it. */
export function interpreterOf(content: Buffer, module: string, task: CallingTask): Interpreter {
  const [, line] = /^#!(.*)/.exec(content.subarray(0, 1024).toString()) ?? [];
  const [program, ...options] = splitWords(line ?? '');
  if (program === undefined) throw new UserError(`module (${module}) is missing interpreter line`);
  if (basename(program) === 'python') return pythonOf(task);
  const variable = `ansible_${basename(program)}_interpreter`;
  const chosen = targetText(task, variable);
  return named([...(chosen ? splitWords(chosen) : [program]), ...options], `install it, or set ${variable}`);
}

function named([program = '', ...options]: readonly string[], hint: string): Interpreter {
  return { ...foundBy(firstOf(withHome(program)), options, program, hint), isNamed: true };
}

/** The host's shell looks on its way, which costs neither a round trip nor a process. */
function firstOf(candidates: Script): Script {
  return sh`for conn3x_program in ${candidates} ''; do command -v "$conn3x_program" >/dev/null && break; done`;
}

function foundBy(search: Script, options: readonly string[], what: string, hint: string): Omit<Interpreter, 'isNamed'> {
  return {
    find: sh`${search}; [ -n "$conn3x_program" ] || exit ${NOT_FOUND}`,
    words: sh`"$conn3x_program" ${options}`,
    require({ code, stdout, stderr }, module) {
      if (code !== NOT_FOUND || stdout.length + stderr.length > 0) return;
      throw new UserError(`the module '${module}' needs ${what}, which the host does not have`, { hint });
    },
  };
}
