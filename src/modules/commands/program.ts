import type { HostReader, HostWriter, Outcome } from '../../host/access.js';
import { quote, sh, type Command } from '../../host/script.js';
import { toText } from '../../values/print.js';
import type { Fields } from '../../values/value.js';
import { rule } from '../argument-rules.js';
import { arg, type ArgumentsOf } from '../arguments.js';
import type { Plan, TaskContext } from '../module.js';
import { withHome } from '../shell-paths.js';
import { GUARD_ARGUMENTS, isGuarded, testGuards, type Verdict } from './guard.js';
import { idleResult, programResult } from './program-result.js';

// What `command` and `shell` share: both come down to one program with its arguments.

export const PROGRAM_ARGUMENTS = {
  _raw_params: arg.string().optional(),
  cmd: arg.string().optional(),
  argv: arg.list(arg.custom('string', (word) => toText(word ?? ''))).optional(),
  ...GUARD_ARGUMENTS,
  executable: arg.path().optional(),
  stdin: arg.string().optional(),
  stdin_add_newline: arg.boolean().default(true),
  strip_empty_ends: arg.boolean().default(true),
};
export type ProgramArguments = ArgumentsOf<typeof PROGRAM_ARGUMENTS>;

export const PROGRAM_RULES = [
  rule.exclusive('_raw_params', 'cmd', 'argv'),
  rule.atLeastOne('_raw_params', 'cmd', 'argv'),
];

export interface Program {
  readonly words: readonly string[];
  readonly command: Command;
  /** The result's `cmd`. */
  readonly shown: string | readonly string[];
}

export const NO_COMMAND: Plan = { result: { failed: true, rc: 256n, msg: 'no command given' }, changes: [] };

export async function inspectGuards(args: ProgramArguments, reader: HostReader, task: TaskContext): Promise<Verdict> {
  return isGuarded(args) && !task.reapply ? testGuards(args, reader) : 'open';
}

export function planProgram(program: Program, args: ProgramArguments, verdict: Verdict, task: TaskContext): Plan {
  const idle = idleResult(program.shown);
  if (verdict === 'chdir') return { result: folderFailure(program, args), changes: [] };
  if (verdict !== 'open') {
    const [path, state] = verdict === 'creates' ? [args.creates, 'exists'] : [args.removes, 'does not exist'];
    const msg = `${task.checkMode ? 'Would' : 'Did'} not run command since '${path}' ${state}`;
    return { result: { ...idle, msg, stdout: `skipped, since ${path} ${state}` }, changes: [] };
  }
  return {
    result: task.checkMode ? { ...idle, msg: 'Command would have run if not in check mode' } : {},
    changes: [
      {
        summary: 'run the command',
        opaque: !isGuarded(args),
        apply: (writer) => (task.async ? runAsJob(program, args, writer, task) : runProgram(program, args, writer)),
      },
    ],
  };
}

async function runProgram(program: Program, args: ProgramArguments, writer: HostWriter): Promise<Fields> {
  const stdin = inputOf(args);
  const startMillis = now();
  const outcome = await writer.run(program.command, { cwd: args.chdir || undefined, stdin, usersCommand: true });
  const ending = { ...outcome, rc: outcome.signal ? -outcome.signal : outcome.code, startMillis, endMillis: now() };
  const refusal = mayNotHaveStarted(outcome) ? await whyNotStarted(program, args, writer) : undefined;
  return refusal ?? programResult(program.shown, args.strip_empty_ends, ending);
}

async function runAsJob(
  program: Program,
  args: ProgramArguments,
  writer: HostWriter,
  task: TaskContext,
): Promise<Fields> {
  const { runJob } = await import('../jobs/run-job.js');
  const reading = { kind: 'program', cmd: program.shown, stripsEnds: args.strip_empty_ends } as const;
  return runJob(
    { command: program.command, stdin: inputOf(args), cwd: args.chdir || undefined, reading },
    writer,
    task,
  );
}

function inputOf({ stdin, stdin_add_newline }: ProgramArguments): string {
  return stdin ? stdin + (stdin_add_newline ? '\n' : '') : '';
}

function now(): number {
  return performance.timeOrigin + performance.now();
}

/** The shell's codes for a folder or a program that it cannot use. A program may end with them too. */
function mayNotHaveStarted({ code, stdout, stderr }: Outcome): boolean {
  return code >= 125 && code <= 127 && stdout.length === 0 && stderr.length > 0;
}

const ENOENT = 2;
const EACCES = 13;

async function whyNotStarted(
  program: Program,
  args: ProgramArguments,
  reader: HostReader,
): Promise<Fields | undefined> {
  const [name = ''] = program.words;
  const { code } = await reader.query(
    sh`
      name=${withHome(name)} why=${ENOENT}
      try() { [ -f "$1" ] && [ -x "$1" ] && exit 0; [ ! -e "$1" ] || why=${EACCES}; }
      case $name in
        *'$'*) exit 0 ;;
        */*) try "$name" ;;
        *) set -f; IFS=:; for folder in $PATH; do try "\${folder:-.}/$name"; done ;;
      esac
      exit "$why"`,
    { cwd: args.chdir || undefined },
  );
  if (code === 0) return undefined;
  if (code === 125) return folderFailure(program, args);
  return {
    changed: false,
    failed: true,
    cmd: program.words.map(quote).join(' '),
    rc: BigInt(code),
    stdout: '',
    stderr: '',
    msg: `Error executing command: ${code === ENOENT ? 'No such file or directory' : 'Permission denied'}: '${name}'`,
  };
}

function folderFailure({ shown }: Program, { chdir }: ProgramArguments): Fields {
  const msg = `Unable to change directory before execution: ${chdir}`;
  return { ...idleResult(shown), changed: false, failed: true, rc: null, msg };
}
