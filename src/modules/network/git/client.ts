import type { HostWriter, CommandResult } from '../../../host/access.js';
import { NOTHING } from '../../../host/files/records.js';
import { missingProgram } from '../../../host/command-result.js';
import { quote, sh, type Script } from '../../../host/script.js';
import { ModuleFailure } from '../../module.js';
import { complaintOf, flag, lacksProgram, outputFields } from '../../system/programs.js';
import { withoutUserInfo } from '../http/request.js';
import type { GitArguments } from './arguments.js';

/** What a script that calls git starts with. Neither git nor ssh may ask a question, which nobody would answer. */
export function gitSetUp(args: GitArguments): Script {
  const { ssh_opts, key_file, umask } = args;
  const options = [
    ...flag('-oStrictHostKeyChecking=no', args.accept_hostkey),
    ...flag('-oStrictHostKeyChecking=accept-new', args.accept_newhostkey),
    ...(key_file === undefined ? [] : ['-i', quote(key_file), '-oIdentitiesOnly=yes']),
    '-oBatchMode=yes',
  ];
  // ssh takes the first value of an option, so the task's own come first.
  const words = ` ${ssh_opts ?? ''} ${options.join(' ')}`;
  return sh`GIT_SSH_COMMAND=\${GIT_SSH_COMMAND:-\${GIT_SSH:-ssh}}${words} GIT_TERMINAL_PROMPT=0 GIT_OPTIONAL_LOCKS=0
export GIT_SSH_COMMAND GIT_TERMINAL_PROMPT GIT_OPTIONAL_LOCKS
${umask === undefined ? NOTHING : sh`umask ${umask}`}`;
}

/** git ignores `depth` for a plain path, so a path becomes a URL. */
export function repositoryUrl({ repo }: GitArguments): string {
  return repo.startsWith('/') ? `file://${repo}` : repo;
}

export function gitFailure(
  args: GitArguments,
  words: readonly string[],
  result: CommandResult,
  message?: string,
): ModuleFailure {
  if (missingProgram(result) === args.executable) return lacksProgram(args.executable);
  const cmd = [args.executable, ...words].map(withoutUserInfo).join(' ');
  return new ModuleFailure(message ?? complaintOf(result).trimEnd(), { cmd, ...outputFields(result) });
}

/** Runs git on the host. */
export class Git {
  constructor(
    private readonly writer: HostWriter,
    private readonly args: GitArguments,
    private readonly cwd: string | undefined,
  ) {}

  /** Gives what git printed. If it fails, so does the task, with `message` or else git's own complaint. */
  async run(words: readonly string[], message?: string): Promise<string> {
    return (await this.runForResult(words, message)).stdout.toString().trimEnd();
  }

  async runForResult(words: readonly string[], message?: string): Promise<CommandResult> {
    const { args, cwd } = this;
    const result = await this.writer.run(
      sh`${gitSetUp(args)}
${args.executable} ${words}`,
      { cwd },
    );
    if (result.code !== 0) throw gitFailure(args, words, result, message);
    return result;
  }
}
