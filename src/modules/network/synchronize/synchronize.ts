import { execFile } from 'node:child_process';
import type { HostReader, CommandResult } from '../../../host/access.js';
import { missingProgram } from '../../../host/command-result.js';
import { quote } from '../../../host/script.js';
import { toText } from '../../../values/print.js';
import type { Fields } from '../../../values/value.js';
import { defineModule, ModuleFailure, type Change, type TaskContext } from '../../module.js';
import { complaintOf, flag, lacksProgram } from '../../system/programs.js';
import { SYNCHRONIZE_ARGUMENTS, transferOptions, type SynchronizeArguments } from './arguments.js';
import { routeOf, type Route } from './route.js';

const MARKER = '<<CHANGED>>';

type Runner = HostReader['query'];

export const synchronize = defineModule({
  name: 'ansible.posix.synchronize',
  args: SYNCHRONIZE_ARGUMENTS,
  rules: [
    // rsync would take an empty word for the working directory.
    ({ values }) => (values.src === '' || values.dest === '' ? 'src and dest must not be empty' : undefined),
    ({ values }) => ([values.rsync_opts].flat().includes('') ? 'rsync_opts must not hold an empty item' : undefined),
  ],
  inspect: (args, _, task) => task.evaluate(() => routeOf(args, task)),

  plan(args, route, task) {
    const transfer: Change = {
      summary: `rsync ${route.src} to ${route.dest}`,
      opaque: true,
      predict: (reader) => rsync((words, options) => reader.query(words, options), args, route, task),
      apply: (writer) => rsync((words, options) => writer.run(words, options), args, route, task),
    };
    return { result: {}, changes: [transfer] };
  },
});

async function rsync(onTarget: Runner, args: SynchronizeArguments, route: Route, task: TaskContext): Promise<Fields> {
  const { password } = route;
  const [program = '', ...operands] = [
    ...(password === undefined ? [] : ['sshpass', '-e']),
    toText((await task.evaluate(() => task.templater.variable('ansible_rsync_path'))) ?? 'rsync'),
    ...transferOptions(args, task.checkMode),
    ...flag('--ignore-times', task.reapply),
    ...route.options,
    ...args.rsync_opts,
    `--out-format=${MARKER}%i %n%L`,
    route.src,
    route.dest,
  ];
  const environment = password === undefined ? undefined : { SSHPASS: password };
  const result = await (route.startsOn === 'target'
    ? onTarget([program, ...operands], { environment })
    : onController(program, operands, environment, task));
  if (missingProgram(result) === program) throw lacksProgram(program);
  const fields = { cmd: [program, ...operands].map(quote).join(' '), rc: BigInt(result.code) };
  if (result.code !== 0) throw new ModuleFailure(complaintOf(result), fields);

  const printed = result.stdout.toString();
  const msg = printed.replaceAll(MARKER, '');
  // With `-vv` every file is listed, those that stay as they are with a dot.
  const changed = args.link_dest.length > 0 ? /^<<CHANGED>>(?!\.. +\S)/m.test(printed) : printed.includes(MARKER);
  return {
    ...fields,
    changed,
    msg,
    stdout_lines: msg.split('\n').filter(Boolean),
    diff: task.wantsDiff ? { prepared: msg } : undefined,
  };
}

function onController(
  program: string,
  words: readonly string[],
  environment: NodeJS.ProcessEnv | undefined,
  { signal, settings: { cwd, env } }: TaskContext,
): Promise<CommandResult> {
  const options = { cwd, env: { ...env, ...environment }, encoding: 'buffer', maxBuffer: Infinity, signal } as const;
  return new Promise((resolve, reject) => {
    const child = execFile(program, words, options, (error, stdout, stderr) => {
      if (signal.aborted) reject(signal.reason);
      else if (typeof error?.code === 'string')
        reject(new ModuleFailure(`cannot run "${program}" on the controller: ${error.code}`));
      else resolve({ code: error ? (error.code ?? 1) : 0, stdout, stderr });
    });
    child.stdin?.end();
  });
}
