import { posix } from 'node:path';
import type { HostReader, HostWriter } from '../../../host/access.js';
import { inspectFile, type InspectedFile } from '../../../host/files/inspect.js';
import {
  allEntries,
  listTree,
  NO_DIRECTORY,
  treeChecksums,
  treeLinks,
  type TreeEntry,
} from '../../../host/files/listing.js';
import { draftName, operand, pathInside, withoutFinalSlash } from '../../../host/files/paths.js';
import { setAttributes } from '../../../host/files/set-attributes.js';
import type { FileStatus } from '../../../host/files/status.js';
import { removeOnExit, reportedStatus, reportStatus, runSteps, step } from '../../../host/files/steps.js';
import { lines, sh, type Script } from '../../../host/script.js';
import { ModuleFailure, type Plan, type TaskContext } from '../../module.js';
import { differenceOf, settingsForNew } from '../attributes.js';
import { bulkAttributeSteps } from '../bulk-attributes.js';
import { directoryCreation } from '../directories.js';
import { resolveMode } from '../mode.js';
import { inspectedFields, pathFields } from '../path-fields.js';
import type { DestinationArguments } from './destination.js';

interface FolderArguments extends DestinationArguments {
  readonly src: string;
  readonly local_follow: boolean | undefined;
}

/** A folder's entries by their names below it, each with a checksum or a link's text that stands for its content. */
type Contents = ReadonlyMap<string, TreeEntry & { readonly identity: string | undefined }>;

export interface HostFolder {
  readonly kind: 'host-folder';
  readonly path: string;
  readonly mode: number;
  readonly originals: Contents;
  readonly copies: Contents;
  /** The folder that the originals go into. */
  readonly root: InspectedFile;
}

/** Looks at both folders. Where `src` turns out to be a file, this costs no process. */
export async function inspectHostFolder(args: FolderArguments, host: HostReader): Promise<Omit<HostFolder, 'mode'>> {
  const { src, dest } = args;
  const ifFolder = (otherwise: number): HostReader => ({
    query: (command, options) => host.query(sh`[ -d ${operand(src)} ] || exit ${otherwise}; ${command}`, options),
  });
  const place = src.endsWith('/') ? withoutFinalSlash(dest) : pathInside(dest, posix.basename(src));
  const [originals, copies, root] = await Promise.all([
    contentsOf(host, src, args.local_follow ?? false),
    contentsOf(ifFolder(NO_DIRECTORY), place, false),
    inspectFile(ifFolder(0), place, { follow: true, wanted: args }),
  ]);
  return { kind: 'host-folder', path: src, originals, copies, root };
}

async function contentsOf(reader: HostReader, root: string, follow: boolean): Promise<Contents> {
  const options = follow ? ({ links: 'describe' } as const) : {};
  const [tree, sums, links] = await Promise.all([
    listTree(reader, root, options),
    treeChecksums(reader, root, options),
    follow ? undefined : treeLinks(reader, root),
  ]);
  return new Map(
    allEntries(tree, root).map((entry) => [
      entry.name,
      { ...entry, identity: sums.get(entry.name) ?? links?.get(entry.name) },
    ]),
  );
}

export function planHostFolder(args: FolderArguments, folder: HostFolder, task: TaskContext): Plan {
  const { root, path } = folder;
  const names = { dest: shownDestination(args, root), src: path, checksum: null, md5sum: null };
  if (root.status && root.status.type !== 'directory') throw new ModuleFailure(`${root.path} already exists as a file`);
  if (root.status && !args.force) return { result: { ...names, msg: 'file already exists' }, changes: [] };
  const wanted = { ...args, mode: args.mode === 'preserve' ? folder.mode : args.mode };
  const steps = root.status ? updateSteps(wanted, folder, task) : creationSteps(wanted, folder);
  const change = {
    summary: `copy ${path} to ${root.path}`,
    apply: async (writer: HostWriter) =>
      pathFields(reportedStatus(await runSteps(writer, [...steps, reportStatus(outermostFolder(args, root))]))),
  };
  return { result: { ...names, ...inspectedFields(root) }, changes: steps.length > 0 ? [change] : [] };
}

/** That is `dest` itself, if it has to be made to hold the copy. */
function outermostFolder({ src, dest }: FolderArguments, root: InspectedFile): string {
  return root.parentExists || src.endsWith('/') ? root.path : dest;
}

function shownDestination({ src, dest }: FolderArguments, root: InspectedFile): string {
  if (src.endsWith('/')) return root.status ? pathInside(dest, '') : dest;
  return root.parentExists ? root.givenPath : dest;
}

/** As in Ansible, `mode` is for the outermost folder that is made at `dest`. What that holds keeps the originals' modes. */
function creationSteps(args: FolderArguments, { path, mode, root }: HostFolder): Script[] {
  const { owner, group, directory_mode } = args;

  const wanted =
    args.mode === undefined ? undefined : resolveMode(args.mode, { mode, isDirectory: true, umask: root.umask });
  return [
    directoryCreation(posix.dirname(root.path), root, { owner, group, mode: directory_mode }),
    copyEntry(args, sh`${operand(pathInside(path, '.'))}`, root.path, undefined),
    ...setAttributes(sh`${operand(root.path)}`, { ...settingsForNew('directory', root, args), mode }),
    ...setAttributes(sh`${operand(outermostFolder(args, root))}`, { mode: wanted }),
  ];
}

function updateSteps(
  args: FolderArguments,
  { originals, copies, root }: HostFolder,
  { reapply }: TaskContext,
): Script[] {
  const steps: Script[] = [];
  const kept = new Map(copies);
  for (const { name, word, status, identity } of originals.values()) {
    const parent = posix.dirname(name);
    // What is below a missing directory comes with that.
    if (parent !== '.' && copies.get(parent)?.status.type !== 'directory') continue;
    const copy = copies.get(name);
    const place = pathInside(root.path, name);
    if (copy && (copy.status.type === 'directory') !== (status.type === 'directory')) {
      throw new ModuleFailure(`cannot copy a ${status.type} over the ${copy.status.type} ${place}`);
    }
    const isSame = copy?.status.type === status.type && copy.identity === identity;
    if (isSame && !(reapply && status.type === 'file')) continue;
    steps.push(copyEntry(args, word, place, copy?.status));
    kept.delete(name);
  }
  const ownership = { owner: args.owner, group: args.group };
  const settings = differenceOf(root, args)?.settings ?? {};
  return [
    ...steps,
    ...bulkAttributeSteps([...kept.values()], root, ownership),
    ...setAttributes(sh`${operand(root.path)}`, settings),
  ];
}

/** Copies a file or a whole directory beside its place, and renames it. BusyBox cannot keep times without the owner. */
function copyEntry(args: FolderArguments, original: Script, place: string, old: FileStatus | undefined): Script {
  const links = args.local_follow ? '-RL' : '-RP';
  const failure = `cannot copy to ${place}`;
  const ownership = [args.owner ?? '', args.group].filter((part) => part !== undefined).join(':');
  return lines([
    sh`t=${operand(pathInside(posix.dirname(place), draftName()))} p=${operand(place)}`,
    removeOnExit(sh`"$t"`),
    step(
      sh`cp ${links} --preserve=mode,timestamps ${original} "$t" 2>/dev/null || (rm -rf "$t"; umask 0; cp ${links} ${original} "$t")`,
      failure,
    ),
    ...(old ? [sh`[ -u "$t" ] || [ -g "$t" ] || chown -h ${`${old.uid}:${old.gid}`} "$t" 2>/dev/null`] : []),
    ...(ownership ? [step(sh`chown -hR -- ${ownership} "$t"`, 'chown failed')] : []),
    step(sh`{ [ ! -L "$p" ] || rm -f "$p"; } && mv -f "$t" "$p"`, failure),
  ]);
}
