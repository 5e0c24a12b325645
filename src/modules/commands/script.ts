import { readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { onFile } from '../../disk/file-error.js';
import type { HostReader, HostWriter } from '../../host/access.js';
import { sh } from '../../host/script.js';
import { requireFile } from '../../template/search-path.js';
import type { Fields } from '../../values/value.js';
import { rule } from '../argument-rules.js';
import { arg, type ArgumentsOf } from '../arguments.js';
import { defineModule, ModuleFailure, type TaskContext } from '../module.js';
import { makeScratchFolder } from '../shell-paths.js';
import { remoteTmp, usersShell } from '../target-variable.js';
import { isGuarded } from './guard.js';
import { streamResult } from './stream-result.js';
import { splitFirstWord } from '../../values/shell-words.js';

const ARGUMENTS = {
  _raw_params: arg.string().optional(),
  cmd: arg.string().optional(),
  creates: arg.path().optional(),
  removes: arg.path().optional(),
  chdir: arg.string().optional(),
  executable: arg.string().default(''),
  decrypt: arg.boolean().default(true),
};
type Arguments = ArgumentsOf<typeof ARGUMENTS>;

interface LocalScript {
  readonly name: string;
  readonly content: Buffer;
  /** What follows the script's name, which the host's shell reads. */
  readonly rest: string;
}

export const script = defineModule({
  name: 'ansible.builtin.script',
  args: ARGUMENTS,
  rules: [rule.exclusive('_raw_params', 'cmd'), rule.atLeastOne('_raw_params', 'cmd')],
  isAction: (args) => !isGuarded(args),

  async inspect(args, reader, task): Promise<LocalScript | string> {
    return (task.reapply ? undefined : await reasonToSkip(args, reader)) ?? readScript(args, task);
  },

  plan(args, found, task) {
    if (typeof found === 'string') return { result: { skipped: true, msg: found }, changes: [] };
    if (args.chdir && !args.chdir.startsWith('/')) {
      throw new ModuleFailure(`chdir ${args.chdir} must be an absolute path for a Unix-aware remote node`);
    }
    const opaque = !isGuarded(args);
    return {
      result: task.checkMode && opaque ? { msg: 'Check mode is not supported for this task.' } : {},
      changes: [{ summary: `run ${found.name}`, opaque, apply: (writer) => run(found, args, writer, task) }],
    };
  },
});

/** Unlike those of `command`, these guards are no patterns, and know nothing of `chdir`. */
async function reasonToSkip({ creates, removes }: Arguments, reader: HostReader): Promise<string | undefined> {
  const exists = async (path: string | undefined): Promise<boolean | undefined> =>
    path ? (await reader.query(sh`[ -e ${path} ]`)).code === 0 : undefined;
  const [created, removable] = await Promise.all([exists(creates), exists(removes)]);
  if (created === true) return `${creates} exists, matching creates option`;
  return removable === false ? `${removes} does not exist, matching removes option` : undefined;
}

function readScript(args: Arguments, { templater }: TaskContext): LocalScript {
  const [source, rest] = splitFirstWord(args._raw_params ?? args.cmd ?? '');
  const path = requireFile(templater, 'files', source);
  const content = args.decrypt ? templater.services.readFile(path) : onFile('read', path, () => readFileSync(path));
  return { name: basename(path), content, rest };
}

async function run(found: LocalScript, args: Arguments, writer: HostWriter, task: TaskContext): Promise<Fields> {
  const [temporary, shell] = await task.evaluate(() => [remoteTmp(task), usersShell(task)] as const);
  const line = `conn3x_file=$1; shift; ${args.executable} "$conn3x_file" ${found.rest}`;
  const result = await writer.run(
    sh`
      folder=$( ${makeScratchFolder(temporary)} ) || exit
      trap 'rm -rf -- "$folder"' EXIT
      file=$folder/${found.name}
      cat >"$file" && chmod u+x "$file" && cd ${args.chdir || '.'} &&
        ${shell} -c ${line} sh "$file" </dev/null`,
    { stdin: found.content, usersCommand: true },
  );
  return streamResult(result);
}
