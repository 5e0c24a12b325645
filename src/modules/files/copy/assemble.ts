import { createHash } from 'node:crypto';
import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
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
import { contentDiff, largestDiffed } from '../content-diff.js';
import { inspectedFields, pathFields } from '../path-fields.js';
import { FILE_WRITE_ARGUMENTS, planContent, type ContentOptions } from '../plan-content.js';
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
    const local = args.remote_src ? undefined : localFragments(args, task);
    const reading = { content: task.wantsDiff && !args.remote_src && largestDiffed(task), checksum: true };
    const [fragments, file] = await Promise.all([
      local ?? hostFragments(args, reader),
      inspectFile(reader, args.dest, { ...reading, follow: args.follow, wanted: args }),
    ]);
    return { fragments, file };
  },

  plan(args, { fragments, file }, task) {
    const content = joinFragments(fragments, args.delimiter);
    const options: ContentOptions = {
      ...args,
      diff: () => (args.remote_src ? undefined : contentDiff(file, content, largestDiffed(task))),
      result: ({ status, backupFile }) => ({ ...pathFields(status), backup_file: backupFile }),
    };
    const { src, dest } = args;
    return {
      result: {
        src,
        dest,
        checksum: checksumOf(content),
        md5sum: createHash('md5').update(content).digest('hex'),
        msg: args.remote_src ? 'OK' : undefined,
        ...inspectedFields(file),
      },
      changes: planContent(file, content, options, task),
      managedFiles: [file.path],
    };
  },
});

function isChosen(name: string, { regexp, ignore_hidden }: AssembleArguments): boolean {
  if (ignore_hidden && name.startsWith('.')) return false;
  return regexp === undefined || compileHostPattern(regexp).search(name) !== undefined;
}

function localFragments(args: AssembleArguments, { templater }: TaskContext): Fragments {
  const folder = requireFile(templater, 'files', args.src);
  if (!statSync(folder).isDirectory()) throw new ModuleFailure(`Source (${folder}) is not a directory`);
  const names = readdirSync(folder).filter((name) => isChosen(name, args) && isFile(join(folder, name)));
  return new Map(names.map((name) => [name, localBytes(join(folder, name), args.decrypt, templater)]));
}

/** What `regexp` leaves out may be large or closed to us, so then the names are asked for first. */
async function hostFragments(args: AssembleArguments, reader: HostReader): Promise<Fragments> {
  const folder = /[~$]/.test(args.src) ? await expandOnHost(args.src, reader) : args.src;
  if (args.regexp === undefined) return readFiles(reader, folder, args.ignore_hidden ? 'visible' : 'all');
  const names = await fileNames(reader, folder);
  return readFiles(
    reader,
    folder,
    names.filter((name) => isChosen(name, args)),
  );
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
