import { basename, posix } from 'node:path';
import type { HostReader } from '../../../host/access.js';
import { checksumOf, LARGEST_IN_SCRIPT } from '../../../host/files/content.js';
import { inspectFile, type InspectedFile } from '../../../host/files/inspect.js';
import { checksums, linkTargets, statuses } from '../../../host/files/listing.js';
import { makeLink } from '../../../host/files/make.js';
import { operand, pathAndAncestors, pathInside } from '../../../host/files/paths.js';
import { setAttributes } from '../../../host/files/set-attributes.js';
import type { FileStatus } from '../../../host/files/status.js';
import { runSteps } from '../../../host/files/steps.js';
import { writeNewFiles, type NewFile } from '../../../host/files/write-many.js';
import { sh, type Script } from '../../../host/script.js';
import type { Change, Plan, TaskContext } from '../../module.js';
import { attributeDifference, settingsForNew } from '../attributes.js';
import { bulkAttributeSteps, wantsLabels } from '../bulk-attributes.js';
import { directoryCreation } from '../directories.js';
import {
  inspectDestination,
  planTransfer,
  type DestinationArguments,
  type Source,
  type Transfer,
} from './destination.js';
import { localContent, localMode } from './local-source.js';
import { readLocalTree, type LocalTree } from './local-tree.js';

interface FolderArguments extends DestinationArguments {
  readonly src: string;
  readonly local_follow: boolean | undefined;
  readonly decrypt: boolean;
}

export interface LocalFolder {
  readonly kind: 'local-folder';
  readonly path: string;
  readonly tree: LocalTree;
  readonly root: InspectedFile;
  readonly found: ReadonlyMap<string, FileStatus>;
  readonly targets: ReadonlyMap<string, string>;
  /** The files that may need a change. */
  readonly transfers: readonly Transfer[];
}

/** All files are compared together, and only those that differ are looked at one by one. */
export async function inspectLocalFolder(
  args: FolderArguments,
  path: string,
  reader: HostReader,
  task: TaskContext,
): Promise<LocalFolder> {
  const tree = readLocalTree(path, args.src.endsWith('/') ? '' : basename(path), args.local_follow ?? true);
  const place = (name: string): string => pathInside(args.dest, name);
  const files = tree.files.map(({ name }) => place(name));
  const links = tree.links.map(({ name }) => place(name));
  const [root, found, sums, targets] = await Promise.all([
    inspectFile(reader, args.dest, { follow: true, wanted: args }),
    statuses(reader, [...files, ...links, ...tree.directories.map(place)]),
    checksums(reader, files),
    linkTargets(reader, links),
  ]);

  const isSettled = (dest: string, { content, mode }: Source): boolean => {
    const status = found.get(dest);
    if (status?.type !== 'file' || sums.get(dest) !== checksumOf(content)) return false;
    const wanted = { ...args, mode: args.mode === 'preserve' ? mode : args.mode };
    return !attributeDifference({ ...root, status }, wanted);
  };
  const unsettled: { dest: string; source: Source }[] = [];
  for (const file of tree.files) {
    const content = await localContent(file.path, args.decrypt, task);
    const source = { content, path: file.path, mode: localMode(file.path) };
    const dest = place(file.name);
    const mayDiffer = task.reapply || files.length === 1 || wantsLabels(root, args) || !isSettled(dest, source);
    if (mayDiffer) unsettled.push({ dest, source });
  }
  const transfers = await Promise.all(
    unsettled.map(async ({ dest, source }) => ({
      source,
      file: await inspectDestination({ ...args, dest }, undefined, reader, task),
    })),
  );
  return { kind: 'local-folder', path, tree, root, found, targets, transfers };
}

export function planLocalFolder(args: FolderArguments, folder: LocalFolder, task: TaskContext): Plan {
  const dest = pathInside(args.dest, '');
  const { tree, transfers } = folder;
  const newFiles = tree.files.length === 1 ? [] : transfers.flatMap((transfer) => asNewFile(args, transfer) ?? []);
  const isNew = new Set(newFiles.map(({ path }) => path));
  const plans = transfers
    .filter(({ file }) => !isNew.has(file.path))
    .map((transfer) => planTransfer({ ...args, dest }, transfer, task));
  const only = tree.files.length === 1 ? plans[0] : undefined;
  const writes = plans.flatMap(({ changes }) => changes);
  const steps = [...directorySteps(args, folder), ...linkSteps(args, folder)];
  const structure: Change = {
    summary: `make the directories and symlinks of ${dest}`,
    apply: async (writer) => void (await runSteps(writer, steps)),
  };
  return {
    result: only?.result ?? { dest, src: args.src.endsWith('/') ? pathInside(folder.path, '') : folder.path },
    changes: [
      ...(newFiles.length > 0 ? [newFilesChange(args, newFiles, folder)] : []),
      ...(only ? writes : writes.map(withoutReport)),
      ...(steps.length > 0 ? [structure] : []),
    ],
    managedFiles: tree.files.map(({ name }) => dest + name),
  };
}

/** A small file that replaces nothing, and needs no step of its own, is written together with its like. */
function asNewFile(args: FolderArguments, { source: { content, mode }, file }: Transfer): NewFile | undefined {
  if (args.validate || args.checksum || args.attributes) return undefined;
  if (file.status || file.isLink || file.isBelowFile || file.accessError) return undefined;
  if (!Buffer.isBuffer(content) || content.length > LARGEST_IN_SCRIPT) return undefined;
  const settings = settingsForNew('file', file, { ...args, mode: args.mode === 'preserve' ? mode : args.mode });
  return { path: file.path, content, settings, hasSelinux: file.selinux !== undefined };
}

function newFilesChange(args: FolderArguments, files: readonly NewFile[], { root, transfers }: LocalFolder): Change {
  const wanted = { ...args, mode: args.directory_mode, attributes: undefined };
  const missing = new Set(transfers.flatMap(({ file }) => (file.parentExists ? [] : [posix.dirname(file.path)])));
  const steps = Array.from(missing, (directory) => directoryCreation(directory, root, wanted));
  return {
    summary: `write ${files.length} new files in ${args.dest}`,
    async apply(writer) {
      if (steps.length > 0) await runSteps(writer, steps);
      await writeNewFiles(writer, files);
    },
  };
}

/** As in Ansible, the result and the diff of a whole folder say nothing of any one file. */
function withoutReport(change: Change): Change {
  return { ...change, diff: undefined, apply: async (writer) => void (await change.apply(writer)) };
}

/** A file brings its directories with it. As in Ansible, only the others are given attributes when they exist. */
function directorySteps(args: FolderArguments, { tree, root, found }: LocalFolder): Script[] {
  const wanted = { ...args, mode: args.directory_mode, attributes: undefined };
  const brought = new Set(tree.files.flatMap(({ name }) => pathAndAncestors(posix.dirname(name))));
  const others = tree.directories.filter((name) => !brought.has(name)).map((name) => pathInside(args.dest, name));
  const existing = others.flatMap((path) => {
    const status = found.get(path);
    return status?.type === 'directory' ? [{ word: sh`${operand(path)}`, status }] : [];
  });
  const missing = others.filter((path) => !['directory', 'link'].includes(found.get(path)?.type ?? ''));
  return [
    ...missing.map((path) => directoryCreation(path, root, wanted)),
    ...bulkAttributeSteps(existing, root, wanted),
  ];
}

function linkSteps(args: FolderArguments, { tree, root, found, targets }: LocalFolder): Script[] {
  const wanted = { ...args, attributes: undefined };
  return tree.links.flatMap(({ name, target }) => {
    const path = pathInside(args.dest, name);
    const [word, status] = [sh`${operand(path)}`, found.get(path)];
    if (status && targets.get(path) === target) return bulkAttributeSteps([{ word, status }], root, wanted);
    return [
      directoryCreation(posix.dirname(path), root, { ...wanted, mode: args.directory_mode }),
      makeLink({ kind: 'symbolic', source: target, path, replaces: status !== undefined }),
      ...setAttributes(word, settingsForNew('link', root, wanted)),
    ];
  });
}
