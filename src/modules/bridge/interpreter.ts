import { basename } from 'node:path';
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
  /** Throws if `find` is what ended the command. */
  require(outcome: CommandResult, module: string): void;
}

const NOT_FOUND = 122;
const DISCOVERED = ['14', '13', '12', '11', '10', '9']
  .map((minor) => `python3.${minor}`)
  .concat('/usr/bin/python3', 'python3');

export function pythonOf(task: CallingTask): Interpreter {
  const chosen = targetText(task, 'ansible_python_interpreter') ?? task.settings.interpreterPython;
  if (!/^auto(_legacy)?(_silent)?$/.test(chosen))
    return named(splitWords(chosen), 'ansible_python_interpreter names it');
  const fallback = targetValue(task, 'ansible_interpreter_python_fallback');
  const candidates = Array.isArray(fallback) ? fallback.map(toText) : DISCOVERED;
  return firstOf(candidates, [], 'Python 3', 'install it on the host, or set ansible_python_interpreter');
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
  return firstOf([program], options, program, hint);
}

/** The host's shell looks on its way, which costs neither a round trip nor a process. */
function firstOf(candidates: readonly string[], options: readonly string[], what: string, hint: string): Interpreter {
  return {
    find: sh`
      for conn3x_program in ${candidates.map(withHome)} ''; do command -v "$conn3x_program" >/dev/null && break; done
      [ -n "$conn3x_program" ] || exit ${NOT_FOUND}`,
    words: sh`"$conn3x_program" ${options}`,
    require({ code, stdout, stderr }, module) {
      if (code !== NOT_FOUND || stdout.length + stderr.length > 0) return;
      throw new UserError(`the module '${module}' needs ${what}, which the host does not have`, { hint });
    },
  };
}
