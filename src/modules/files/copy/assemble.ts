import { createHash } from 'node:crypto';
import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { onFile } from '../../../disk/file-error.js';
import { isFile } from '../../../disk/status.js';
import type { HostReader } from '../../../host/access.js';
import { checksumOf } from '../../../host/files/content.js';
import { fileNames, readFiles } from '../../../host/files/folder.js';
import { inspectFile } from '../../../host/files/inspect.js';
import { requireFile } from '../../../template/search-path.js';
import { compileHostPattern } from '../../../values/regex.js';
import { decodeEscapes } from '../../../yaml/key-value.js';
import { arg, type ArgumentsOf } from '../../arguments.js';
import { expandOnHost } from '../../host-paths.js';
import { defineModule, ModuleFailure, type TaskContext } from '../../module.js';
import { contentDiff, diffFields, largestDiffed } from '../content-diff.js';
import { withFailureFields } from '../failure.js';
import { inspectedFields, pathFields } from '../path-fields.js';
import { FILE_WRITE_ARGUMENTS, fileAtPath, holds, planContentAtPath, type ContentOptions } from '../plan-content.js';
import { localBytes } from './local-source.js';

const ASSEMBLE_ARGUMENTS = {
  ...FILE_WRITE_ARGUMENTS,
  src: arg.string(),
  dest: arg.path(),
  delimiter: arg.string().default(''),
  regexp: arg.string().optional(),
  ignore_hidden: arg.boolean().default(false),
  remote_src: arg.boolean().default(true),
  decrypt: arg.boolean().default(true),
  follow: arg.boolean().default(false),
};

type AssembleArguments = ArgumentsOf<typeof ASSEMBLE_ARGUMENTS>;
type Fragments = ReadonlyMap<string, Buffer>;

export const assemble = defineModule({
  name: 'ansible.builtin.assemble',
  args: ASSEMBLE_ARGUMENTS,

  async inspect(args, reader, task) {
    const local = args.remote_src ? undefined : await localFragments(args, task);
    const reading = { content: task.wantsDiff && !args.remote_src && largestDiffed(task), checksum: true };
    const [fragments, file] = await Promise.all([
      local ?? hostFragments(args, reader, task),
      inspectFile(reader, args.dest, { ...reading, follow: args.follow || args.remote_src, wanted: args }),
    ]);
    return { fragments, ...(args.follow ? { replaced: file, kept: file } : await fileAtPath(file, args, reader)) };
  },

  plan(args, { fragments, replaced, kept }, task) {
    const content = joinFragments(fragments, args.delimiter);
    const options: ContentOptions = {
      ...args,
      diff: () => (args.remote_src ? undefined : contentDiff(replaced, content, largestDiffed(task))),
      result: ({ status, backupFile }) => ({ ...pathFields(status), backup_file: backupFile }),
    };
    const changes = planContentAtPath({ replaced, kept }, content, options, task);
    const diff = task.wantsDiff && !holds(replaced, content) ? changes[0]?.diff : undefined;
    const { src, dest } = args;
    return {
      result: {
        src,
        dest,
        checksum: checksumOf(content),
        md5sum: createHash('md5').update(content).digest('hex'),
        msg: args.remote_src ? 'OK' : undefined,
        diff: diff && diffFields(diff),
        ...inspectedFields(kept),
      },
      changes: changes.map((change) => withFailureFields(change)),
      managedFiles: [replaced.path],
    };
  },
});

function chosenNames(names: readonly string[], args: AssembleArguments, task: TaskContext): Promise<string[]> {
  return task.evaluate(() => names.filter((name) => isChosen(name, args)));
}

function isChosen(name: string, { regexp, ignore_hidden }: AssembleArguments): boolean {
  if (ignore_hidden && name.startsWith('.')) return false;
  return regexp === undefined || compileHostPattern(regexp).search(name) !== undefined;
}

async function localFragments(args: AssembleArguments, task: TaskContext): Promise<Fragments> {
  const { templater } = task;
  const folder = requireFile(templater, 'files', args.src);
  if (!statSync(folder).isDirectory()) throw new ModuleFailure(`Source (${folder}) is not a directory`);
  const names = (
    await chosenNames(
      onFile('read', folder, () => readdirSync(folder)),
      args,
      task,
    )
  ).filter((name) => isFile(join(folder, name)));
  return new Map(names.map((name) => [name, localBytes(join(folder, name), args.decrypt, templater)]));
}

/** What `regexp` leaves out may be large or closed to us, so then the names are asked for first. */
async function hostFragments(args: AssembleArguments, reader: HostReader, task: TaskContext): Promise<Fragments> {
  const folder = /[~$]/.test(args.src) ? await expandOnHost(args.src, reader) : args.src;
  if (args.regexp === undefined) return readFiles(reader, folder, args.ignore_hidden ? 'visible' : 'all');
  return readFiles(reader, folder, await chosenNames(await fileNames(reader, folder), args, task));
}

const NEWLINE = 0x0a;

function joinFragments(fragments: Fragments, delimiter: string): Buffer {
  const line = delimiter && decodeEscapes(delimiter, undefined).replace(/(?<!\n)$/, '\n');
  const parts = [...fragments]
    .sort(([a], [b]) => Buffer.compare(Buffer.from(a), Buffer.from(b)))
    .map(([, bytes]) => bytes);
  return Buffer.concat(
    parts.flatMap((part, index) =>
      index === parts.length - 1 ? [part] : [part, Buffer.from((part.at(-1) === NEWLINE ? '' : '\n') + line)],
    ),
  );
}
