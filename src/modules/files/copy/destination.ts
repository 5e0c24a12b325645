import { createHash } from 'node:crypto';
import { posix } from 'node:path';
import type { HostReader } from '../../../host/access.js';
import { chooseChecksumProgram } from '../../../host/files/checksum-program.js';
import { checksumOf, type Content } from '../../../host/files/content.js';
import { inspectFile, type InspectedFile } from '../../../host/files/inspect.js';
import { operand, pathInside } from '../../../host/files/paths.js';
import { sh } from '../../../host/script.js';
import { dict, type Fields } from '../../../values/value.js';
import { arg, type ArgumentsOf } from '../../arguments.js';
import { ModuleFailure, type Change, type Diff, type Plan, type TaskContext } from '../../module.js';
import { planAttributes } from '../attributes.js';
import { contentDiff, diffFields, largestDiffed } from '../content-diff.js';
import { directoryCreation } from '../directories.js';
import { failingWith, withFailureFields } from '../failure.js';
import { toMode } from '../mode.js';
import { inspectedFields, pathFields } from '../path-fields.js';
import { FILE_WRITE_ARGUMENTS, holds, writeChange, type ContentOptions } from '../plan-content.js';
import { sharedDigest } from './local-source.js';

/** The arguments that `copy` and `template` share. */
export const DESTINATION_ARGUMENTS = {
  ...FILE_WRITE_ARGUMENTS,
  dest: arg.path().default(''),
  force: arg.boolean().default(true),
  follow: arg.boolean().default(false),
  directory_mode: arg.custom('octal or symbolic mode', toMode).optional(),
  checksum: arg.string().optional(),
};

export type DestinationArguments = ArgumentsOf<typeof DESTINATION_ARGUMENTS>;

export interface Source {
  readonly content: Content;
  /** Where it comes from, unless it is given in the task. */
  readonly path: string | undefined;
  /** The mode that `preserve` stands for. */
  readonly mode: number;
}

/** One file on its way to the host. */
export interface Transfer {
  readonly source: Source;
  readonly file: InspectedFile;
}

/** Up to this size `cat` is quicker than `sha1sum`, which loads a library first. */
const LARGEST_COMPARED_WHOLE = 4096;

/** Looks at where a file is to go. If `dest` is a directory and the source has a name, that is inside it. */
export async function inspectDestination(
  args: DestinationArguments,
  name: string | undefined,
  reader: HostReader,
  task: TaskContext,
): Promise<InspectedFile> {
  const { dest, follow, force } = args;
  const path = name !== undefined && dest.endsWith('/') ? pathInside(dest, name) : dest;
  const content = task.wantsDiff ? largestDiffed(task) : LARGEST_COMPARED_WHOLE;
  const reading = force ? { content, checksum: true } : {};
  const file = await inspectFile(reader, path, {
    ...reading,
    follow,
    wanted: args,
    orInside: path === dest ? name : undefined,
  });
  if (!file.isLink || !force) return file;
  // A link that leads nowhere is replaced even under `follow`. The diff of any link shows what it leads to.
  if (follow) return file.status ? file : inspectFile(reader, file.givenPath, { wanted: args });
  if (!task.wantsDiff) return file;
  return { ...file, content: (await inspectFile(reader, file.path, { follow: true, content })).content };
}

export function planTransfer(args: DestinationArguments, { source, file }: Transfer, task: TaskContext): Plan {
  const { content } = source;
  const dest = file.path;
  const fromHost = !Buffer.isBuffer(content) && content.on === 'host';
  if (file.isBelowFile && !fromHost) {
    throw new ModuleFailure(`Failed to get information on remote file (${dest}): Not a directory`);
  }
  if (file.accessError)
    throw new ModuleFailure(`Failed to get information on remote file (${dest}): ${file.accessError}`);
  if (!args.force && (file.status || file.isLink)) {
    const more = fromHost ? { msg: 'file already exists', ...inspectedFields(file) } : {};
    return { result: { dest: file.givenPath, src: source.path, ...more }, changes: [] };
  }
  const checksum = checksumOf(content);
  const wanted = { ...args, mode: args.mode === 'preserve' ? source.mode : args.mode };
  const result = { dest, checksum, ...inspectedFields(file) };
  if (holds(file, content) && !task.reapply) {
    const diffOf = (before?: Fields, after?: Fields): Diff => ({
      before: dict({ path: dest, ...before }),
      after: dict({ path: dest, ...after }),
    });
    const changes = planAttributes(file, wanted, { diff: diffOf, result: pathFields });
    const diff = task.wantsDiff ? diffFields(changes[0]?.diff ?? diffOf()) : [];
    const more = fromHost ? { src: source.path } : { path: dest, diff };
    return {
      result: { ...result, ...more },
      changes: changes.map((change) => withFailureFields(change)),
      managedFiles: [dest],
    };
  }
  if (args.checksum && args.checksum !== checksum) {
    const message = 'Copied file does not match the expected checksum. Transfer failed.';
    throw new ModuleFailure(message, { checksum, expected_checksum: args.checksum });
  }
  if (file.status?.type === 'file' && !file.access.read) throw new ModuleFailure(`Destination ${dest} not readable`);
  return failingWith({ checksum, diff: fromHost ? undefined : [] }, () => {
    // Under `remote_src`, a file that is replaced takes the source's mode and not its own.
    const mode =
      wanted.mode ?? (fromHost && file.status?.type === 'file' && !holds(file, content) ? source.mode : undefined);
    const change = transferChange({ ...wanted, mode }, { source, file }, task);
    const diff = fromHost ? undefined : change.diff ? [diffFields(change.diff)] : [];
    const described = task.checkMode && !fromHost ? {} : { ...result, src: source.path ?? dest };
    return { result: { ...described, diff }, changes: [change], managedFiles: [dest] };
  });
}

function transferChange(args: DestinationArguments, { source, file }: Transfer, task: TaskContext): Change {
  const { content } = source;
  const forDirectories = { ...args, mode: args.directory_mode, attributes: undefined };
  const options: ContentOptions = {
    ...args,
    makeParents: args.dest.endsWith('/') && [directoryCreation(posix.dirname(file.path), file, forDirectories)],
    diff: () =>
      Buffer.isBuffer(content) || content.on === 'controller'
        ? contentDiff(file, content, largestDiffed(task), source.path)
        : undefined,
    timesFrom: !Buffer.isBuffer(content) && content.on === 'host' ? content.path : undefined,
    rejection: 'failed to validate',
    result: ({ status, backupFile }) => ({ ...pathFields(status), backup_file: backupFile }),
  };
  const change = writeChange(file, content, options, task);
  return {
    ...change,
    async apply(writer) {
      // A large file is summed while the host is busy writing it.
      const early = !Buffer.isBuffer(content) && content.on === 'controller';
      const summing = early ? sharedDigest(content.path, 'md5', task.settings).catch(() => undefined) : undefined;
      return { ...(await change.apply(writer)), md5sum: await (summing ?? md5Of(content, writer)) };
    },
  };
}

async function md5Of(content: Content, reader: HostReader): Promise<string | undefined> {
  if (Buffer.isBuffer(content)) return createHash('md5').update(content).digest('hex');
  // A host in FIPS mode may refuse, and Ansible then gives none either.
  const { stdout } = await reader.query(sh`${chooseChecksumProgram('md5')}; $checksum <${operand(content.path)}`);
  return /^[\da-f]{32}/.exec(stdout.toString())?.[0];
}
