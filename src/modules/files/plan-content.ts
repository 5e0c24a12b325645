import { posix } from 'node:path';
import type { HostReader } from '../../host/access.js';
import { checksumOf, type Content, type ContentOrParts } from '../../host/files/content.js';
import { inspectFile, NULL_DEVICE, type InspectedFile } from '../../host/files/inspect.js';
import { operand } from '../../host/files/paths.js';
import type { AttributeSettings } from '../../host/files/set-attributes.js';
import { runSteps, step, StepFailure } from '../../host/files/steps.js';
import { backUp, replacesFile, writeFile, type Written } from '../../host/files/write.js';
import { sh, type Script } from '../../host/script.js';
import type { Fields } from '../../values/value.js';
import { arg, type ArgumentsOf } from '../arguments.js';
import { splitWords } from '../../values/shell-words.js';
import { ModuleFailure, NothingChanged, type Change, type Diff, type TaskContext } from '../module.js';
import {
  attributeDifference,
  FILE_ATTRIBUTE_ARGUMENTS,
  planAttributes,
  settingsForNew,
  type FileAttributes,
} from './attributes.js';
import { contentDiff, largestDiffed } from './content-diff.js';

/** The arguments of a module that writes a file's content. */
export const FILE_WRITE_ARGUMENTS = {
  ...FILE_ATTRIBUTE_ARGUMENTS,
  backup: arg.boolean().default(false),
  validate: arg.string().optional(),
};

export interface ContentOptions extends Partial<ArgumentsOf<typeof FILE_WRITE_ARGUMENTS>> {
  /** Makes the file's directory if it is missing: plainly, or by these steps. */
  readonly makeParents?: boolean | readonly Script[] | undefined;
  /** A file on the host whose times the new one takes. */
  readonly timesFrom?: string | undefined;
  /** Replaces the diff of the whole file. */
  readonly diff?: (() => Diff | undefined) | undefined;
  /** The message when `validate` refuses the file. Its exit code and output then go into the result, and not the message. */
  readonly rejection?: string | undefined;
  /** What a change adds to the result. By default `backup_file`, if there is one. */
  readonly result?: ((written: Written) => Fields) | undefined;
}

type ContentTask = Pick<TaskContext, 'reapply' | 'wantsDiff' | 'settings'>;

/**
 * The changes, if any, that give a file this content and the attributes in `options`. `file` must have been
 * inspected with `content` or `checksum`; with `follow` too if a link is to be written through and not replaced.
 */
export function planContent(
  file: InspectedFile,
  content: Content,
  options: ContentOptions,
  task: ContentTask,
): Change[] {
  return planContentAtPath({ replaced: file, kept: file }, content, options, task);
}

export function planContentAtPath(
  { replaced, kept }: FileAtPath,
  content: Content,
  options: ContentOptions,
  task: ContentTask,
): Change[] {
  if (task.reapply || !holds(replaced, content)) return [writeChange(replaced, content, options, task)];
  const { result } = options;
  return planAttributes(kept, options, { result: result && ((status) => result({ status, backupFile: undefined })) });
}

/**
 * For a file that was inspected with `follow`, where Ansible compares through a symlink but never writes through it.
 * A new file takes the symlink's place, with the attributes of what that led to. Without one, attributes go to the symlink.
 */
export interface FileAtPath {
  readonly replaced: InspectedFile;
  readonly kept: InspectedFile;
}

export async function fileAtPath(file: InspectedFile, wanted: FileAttributes, reader: HostReader): Promise<FileAtPath> {
  if (!file.isLink) return { replaced: file, kept: file };
  return { replaced: { ...file, path: file.givenPath }, kept: await inspectFile(reader, file.givenPath, { wanted }) };
}

export function holds(file: InspectedFile, content: Content): boolean {
  if (file.status?.type !== 'file') return false;
  if (file.content && Buffer.isBuffer(content)) return file.content.equals(content);
  return (file.content ? checksumOf(file.content) : file.checksum) === checksumOf(content);
}

/** The change that writes a file, whatever it holds now. */
export function writeChange(
  file: InspectedFile,
  content: ContentOrParts,
  options: ContentOptions,
  task: ContentTask,
): Change {
  if (file.status?.type === 'directory') throw new ModuleFailure(`Path ${file.path} is a directory !`);
  if (file.path === NULL_DEVICE)
    throw new ModuleFailure(`refusing to replace ${NULL_DEVICE} with a file (${file.givenPath})`);
  const {
    result = ({ backupFile }) => ({ backup_file: backupFile }),
    diff = () => contentDiff(file, Array.isArray(content) ? Buffer.concat(content) : content, largestDiffed(task)),
  } = options;
  const writeOptions = {
    settings: settingsForDraft(file, options),
    preparation: preparation(file, options),
    validate: options.validate ? validatorWords(options.validate) : undefined,
    timesFrom: options.timesFrom,
    backup: options.backup,
    unsafeWrites: options.unsafe_writes,
  };
  return {
    summary: `write ${file.path}`,
    diff: task.wantsDiff ? diff() : undefined,
    apply: (writer) =>
      writeFile(writer, file, content, writeOptions).then(result, (error) => explainRejection(error, options)),
  };
}

/** The change, if one is needed, that removes a file. A directory is not removed. */
export function planRemoval(file: InspectedFile, options: { readonly backup?: boolean | undefined } = {}): Change[] {
  if (!file.status) return [];
  const steps = [
    ...(options.backup ? [backUp(file.path)] : []),
    step(sh`rm -f ${operand(file.path)}`, `cannot remove ${file.path}`),
  ];
  return [
    {
      summary: `remove ${file.path}`,
      diff: file.content && contentDiff(file, Buffer.alloc(0), Infinity, '/dev/null'),
      apply: async (writer) => ({ backup_file: (await runSteps(writer, steps)).fields.get('backup') }),
    },
  ];
}

function settingsForDraft(file: InspectedFile, options: ContentOptions): AttributeSettings {
  const { status } = file;
  if (!status || !replacesFile(file)) return settingsForNew('file', file, options);
  // The draft inherits all but the flags of `chattr`.
  return attributeDifference({ ...file, status, flags: undefined }, options)?.settings ?? {};
}

function preparation({ path, parentExists }: InspectedFile, { makeParents }: ContentOptions): readonly Script[] {
  if (parentExists || !makeParents) return [];
  const directory = posix.dirname(path);
  return makeParents === true ? [step(sh`mkdir -p ${operand(directory)}`, `Error creating ${directory}`)] : makeParents;
}

function validatorWords(validate: string): string[] {
  if (!validate.includes('%s')) throw new ModuleFailure(`validate must contain %s: ${validate}`);
  try {
    return splitWords(validate);
  } catch {
    throw new ModuleFailure(`validate has a quote that is not closed: ${validate}`);
  }
}

function explainRejection(error: unknown, { rejection }: ContentOptions): never {
  const code = error instanceof StepFailure ? error.records.fields.get('rejected') : undefined;
  if (!(error instanceof StepFailure) || code === undefined) throw error;
  const Failure = error.changedNothing ? NothingChanged : ModuleFailure;
  if (rejection === undefined) throw new Failure(`failed to validate: rc:${code} error:${error.stderr}`);
  const said = { exit_status: BigInt(code), stdout: error.records.fields.get('said'), stderr: error.stderr };
  throw new Failure(rejection, said);
}
