import type { HostReader, HostWriter, CommandResult } from '../../host/access.js';
import { BOOT_MARK } from '../../host/boot-mark.js';
import { pathInside } from '../../host/files/paths.js';
import { Script, sh } from '../../host/script.js';
import type { Fields } from '../../values/value.js';
import { arg, type ArgumentsOf } from '../arguments.js';
import { defineModule, ModuleFailure, type TaskContext } from '../module.js';
import { complaintOf } from './programs.js';
import { pause, pollHost, secondsSince, unlessLost } from './reconnect.js';

const ARGUMENTS = {
  msg: arg.string().default('Reboot initiated by Ansible'),
  pre_reboot_delay: arg.integer().default(0).alias('pre_reboot_delay_sec'),
  post_reboot_delay: arg.integer().default(0).alias('post_reboot_delay_sec'),
  reboot_timeout: arg.integer().default(600).alias('reboot_timeout_sec'),
  connect_timeout: arg.integer().optional().alias('connect_timeout_sec'),
  reboot_command: arg.string().optional(),
  boot_time_command: arg.string().optional(),
  test_command: arg.string().default('whoami'),
  search_paths: arg.list(arg.string()).default(['/sbin', '/bin', '/usr/sbin', '/usr/bin', '/usr/local/sbin']),
};

type RebootArguments = ArgumentsOf<typeof ARGUMENTS>;

interface Preparation {
  readonly command: Script;
  readonly mark: string;
}

const COMMAND_SECONDS = 60;
const NOT_REBOOTED = { rebooted: false, elapsed: 0n };

export const reboot = defineModule({
  name: 'ansible.builtin.reboot',
  args: ARGUMENTS,
  isAction: () => true,

  async inspect(args, reader, task): Promise<Preparation | undefined> {
    if (task.target().connection === 'local') {
      throw new ModuleFailure('Running reboot with local connection would reboot the control node.', NOT_REBOOTED);
    }
    if (task.checkMode) return undefined;
    const [command, outcome] = await Promise.all([rebootCommand(args, reader), reader.query(markScript(args))]);
    if (outcome.code !== 0)
      throw new ModuleFailure(`reboot: failed to get host boot time info: ${complaintOf(outcome)}`, NOT_REBOOTED);
    return { command, mark: markIn(outcome) };
  },

  plan: (args, preparation, task) => ({
    result: { rebooted: true, elapsed: 0n },
    changes: [{ summary: 'reboot', apply: async (writer) => preparation && restart(writer, args, preparation, task) }],
  }),
});

function markScript({ boot_time_command }: RebootArguments): Script {
  return boot_time_command === undefined ? BOOT_MARK : new Script(boot_time_command);
}

function markIn({ stdout }: CommandResult): string {
  return stdout.toString().trim();
}

async function rebootCommand(args: RebootArguments, reader: HostReader): Promise<Script> {
  const [, program, rest] = /^\s*(\S+)(.*)/s.exec(args.reboot_command ?? '') ?? [];
  if (program !== undefined) {
    const path = program.startsWith('/') ? program : await findProgram(reader, [program], args.search_paths);
    return sh`${path}${new Script(rest ?? '')}`;
  }
  // BusyBox has no `shutdown`.
  const path = await findProgram(reader, ['shutdown', 'reboot'], args.search_paths);
  const minutes = Math.floor(Math.max(0, args.pre_reboot_delay) / 60);
  return path.endsWith('/reboot') ? sh`${path}` : sh`${path} -r -- +${minutes} ${args.msg}`;
}

async function findProgram(reader: HostReader, names: readonly string[], folders: readonly string[]): Promise<string> {
  const candidates = names.flatMap((name) => folders.map((folder) => pathInside(folder, name)));
  const { stdout } = await reader.query(
    sh`for path in ${candidates}; do [ ! -f "$path" ] || { printf %s "$path"; break; }; done`,
  );
  if (stdout.length > 0) return stdout.toString();
  throw new ModuleFailure(`Unable to find command "${names[0]}" in search paths: ${folders.join(', ')}`, NOT_REBOOTED);
}

async function restart(
  writer: HostWriter,
  args: RebootArguments,
  { command, mark }: Preparation,
  task: TaskContext,
): Promise<Fields> {
  const start = performance.now();
  const outcome = await unlessLost<CommandResult | undefined>(writer.run(command), COMMAND_SECONDS, () => undefined);
  // The shutdown that it started may end the command by a signal.
  if (outcome && outcome.code !== 0 && outcome.code < 128) {
    throw new ModuleFailure(`Reboot command failed. Error was: '${complaintOf(outcome).trim()}'`, NOT_REBOOTED);
  }
  await writer.disconnect();
  await pause(args.post_reboot_delay, task.signal);

  const waitFor = async (
    what: string,
    script: Script,
    objection: (answer: CommandResult) => string | undefined,
  ): Promise<void> => {
    const connectSeconds = args.connect_timeout ?? task.target().timeoutSeconds;
    const limits = { timeoutSeconds: args.reboot_timeout, connectSeconds, pauseSeconds: 1, signal: task.signal };
    const obstacle = await pollHost(writer, { script, objection, ...limits });
    if (obstacle === undefined) return;
    const message = `Timed out waiting for ${what} (timeout=${args.reboot_timeout}): ${obstacle}`;
    throw new ModuleFailure(message, { rebooted: true, elapsed: secondsSince(start) });
  };
  const failure = (answer: CommandResult): string | undefined => (answer.code === 0 ? undefined : complaintOf(answer));
  await waitFor(
    'last boot time check',
    markScript(args),
    (answer) => failure(answer) ?? ([mark, ''].includes(markIn(answer)) ? 'the host has not booted' : undefined),
  );
  await waitFor('post-reboot test command', new Script(args.test_command), failure);
  return { elapsed: secondsSince(start) };
}
