import type { HostReader } from '../../../host/access.js';
import { contentOf, inspectFile, type InspectedFile } from '../../../host/files/inspect.js';
import { dict, type Fields } from '../../../values/value.js';
import { arg } from '../../arguments.js';
import { ModuleFailure, type Change, type Diff, type Plan, type TaskContext } from '../../module.js';
import { attributeDifference, differenceForNew, planAttributes, wantsAttributes } from '../attributes.js';
import { diffFields, editDiff } from '../content-diff.js';
import { encodingNamed, UTF8, type Encoding } from '../../../values/encoding.js';
import { withFailureFields } from '../failure.js';
import { FILE_WRITE_ARGUMENTS, writeChange, type ContentOptions } from '../plan-content.js';

/** The arguments that `lineinfile`, `blockinfile` and `replace` share. */
export const EDIT_ARGUMENTS = {
  ...FILE_WRITE_ARGUMENTS,
  path: arg.path().alias('dest', 'destfile', 'name'),
  encoding: arg.string().default('utf-8'),
};

interface EditArguments extends ContentOptions {
  readonly path: string;
  readonly encoding?: string;
}

export interface EditedFile {
  readonly file: InspectedFile;
  /** In UTF-8, whatever the file's encoding. `undefined` if there is no file. */
  readonly content: Buffer | undefined;
  readonly encoding: Encoding;
  /** The link that the path is, if attributes are wanted: Ansible edits what it leads to, but sets them on the link. */
  readonly link: InspectedFile | undefined;
}

export async function inspectEdited(args: EditArguments, reader: HostReader): Promise<EditedFile> {
  const { path } = args;
  const encoding = encodingNamed(args.encoding);
  const file = await inspectFile(reader, path, { follow: true, content: true, wanted: args, forecast: true });
  if (file.leadsToDirectory) throw new ModuleFailure(`Path ${path} is a directory !`, { rc: 256n });
  const content = contentOf(file);
  const link = file.isLink && wantsAttributes(args) ? await inspectFile(reader, path, { wanted: args }) : undefined;
  const inUtf8 = content && encoding !== UTF8 ? UTF8.encode(encoding.decode(content)) : content;
  return { file, content: inUtf8, encoding, link };
}

export function missingFile(message: string): ModuleFailure {
  return new ModuleFailure(message, { rc: 257n });
}

export interface Edit {
  /** The whole new file in UTF-8, in parts, or `undefined` if the edit changes nothing. */
  readonly content: Buffer[] | undefined;
  readonly message: string;
}

export interface EditStyle {
  /** The key under which the result names a backup. */
  readonly backupKey: string;
  /** `replace` shows no diff of attributes, and so needs no label to tell the two diffs apart. */
  readonly showsAttributes: boolean;
  readonly fields?: Fields;
}

const ATTRIBUTES_CHANGED = 'ownership, perms or SE linux context changed';

/** The plan that makes an edit and sets the file's attributes. */
export function planEdit(
  edited: EditedFile,
  edit: Edit,
  args: EditArguments,
  style: EditStyle,
  task: TaskContext,
): Plan {
  const { file, link, encoding } = edited;
  const old = edited.content && [edited.content];
  const content = edit.content ?? (task.reapply ? old : undefined);
  const diffText = (parts: Buffer[] = []): string => (task.wantsDiff ? textOf(parts) : '');
  const contentDiff = editDiff(
    style.showsAttributes ? `${args.path} (content)` : args.path,
    diffText(old),
    diffText(content ?? old),
    task.wantsDiff,
  );
  const headers = { beforeHeader: `${args.path} (file attributes)`, afterHeader: `${args.path} (file attributes)` };
  const attributeDiff = (before: Fields, after: Fields): Diff | undefined =>
    style.showsAttributes ? { before: dict(before), after: dict(after), ...headers } : undefined;

  const writes: Change[] = [];
  if (content) {
    const { backup, validate, unsafe_writes } = args;
    const options: ContentOptions = {
      ...(link ? { backup, validate, unsafe_writes } : args),
      makeParents: true,
      diff: () => contentDiff,
      result: ({ backupFile }) => (backupFile ? { [style.backupKey]: backupFile } : {}),
    };
    writes.push(writeChange(file, encoding === UTF8 ? content : encoding.encode(textOf(content)), options, task));
  }
  const adjustments =
    link || !content
      ? planAttributes(link ?? file, args, { diff: attributeDiff })
      : attributesSetByWrite(file, args, attributeDiff, task);
  const msg = [edit.message, adjustments.length > 0 && ATTRIBUTES_CHANGED].filter(Boolean).join(' and ');
  const bothDiffs = [contentDiff, adjustments[0]?.diff ?? headers].map(diffFields);
  // Check mode has made no file whose attributes could be compared.
  const shown = task.checkMode && !file.status ? diffFields(contentDiff) : bothDiffs;
  const diff = style.showsAttributes ? shown : writes[0]?.diff && diffFields(contentDiff);
  const changes = [...writes, ...adjustments].map((change) => withFailureFields(change));
  return { result: { msg, diff, ...style.fields }, changes, managedFiles: [file.path] };
}

function textOf(parts: readonly Buffer[]): string {
  return UTF8.decode(Buffer.concat(parts));
}

/** The write gives the new file its attributes, so this change only reports them. */
function attributesSetByWrite(
  file: InspectedFile,
  args: EditArguments,
  diff: (before: Fields, after: Fields) => Diff | undefined,
  { checkMode }: TaskContext,
): Change[] {
  const { status } = file;
  if (!status && checkMode) return [];
  const difference = status ? attributeDifference({ ...file, status }, args) : differenceForNew('file', file, args);
  if (!difference) return [];
  return [
    {
      summary: `set attributes of ${file.path}`,
      diff: diff(difference.before, difference.after),
      apply: async () => {},
    },
  ];
}
