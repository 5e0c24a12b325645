import type { HostReader, HostWriter } from '../../host/access.js';
import { toText } from '../../values/print.js';
import type { Fields } from '../../values/value.js';
import { rule } from '../argument-rules.js';
import { arg, type ArgumentsOf } from '../arguments.js';
import type { Plan, TaskContext } from '../module.js';
import { GUARD_ARGUMENTS, isGuarded, testGuards, type GuardResult } from './guard.js';
import { idleResult, programResult, type Program } from './program-result.js';
import { directoryFailure, mayNotHaveStarted, startFailure } from './start-failure.js';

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

export const NO_COMMAND: Plan = { result: { failed: true, rc: 257n, msg: 'no command given' }, changes: [] };

export async function inspectGuards(
  args: ProgramArguments,
  reader: HostReader,
  task: TaskContext,
): Promise<GuardResult> {
  return isGuarded(args) && !task.reapply ? testGuards(args, reader) : 'open';
}

export function planProgram(program: Program, args: ProgramArguments, guard: GuardResult, task: TaskContext): Plan {
  const idle = idleResult(program.shown);
  if (guard === 'chdir') throw directoryFailure(program, args.chdir);
  if (guard !== 'open') {
    const [path, state] = guard === 'creates' ? [args.creates, 'exists'] : [args.removes, 'does not exist'];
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
  const result = await writer.run(program.command, { cwd: args.chdir || undefined, stdin, usersCommand: true });
  const exit = { ...result, rc: result.signal ? -result.signal : result.code, startMillis, endMillis: now() };
  const refusal = mayNotHaveStarted(result) ? await startFailure(program, args.chdir || undefined, writer) : undefined;
  if (refusal) throw refusal;
  return programResult(program.shown, args.strip_empty_ends, exit);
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
