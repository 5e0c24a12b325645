import { posix } from 'node:path';
import type { HostReader } from '../../../host/access.js';
import { inspectFile, type InspectedFile } from '../../../host/files/inspect.js';
import { makeLink } from '../../../host/files/make.js';
import { operand, pathInside } from '../../../host/files/paths.js';
import { setAttributes } from '../../../host/files/set-attributes.js';
import { sh } from '../../../host/script.js';
import type { Fields } from '../../../values/value.js';
import { ModuleFailure, type Plan } from '../../module.js';
import { settingsForNew, wantsAttributes } from '../attributes.js';
import { stateOf } from '../path-fields.js';
import type { FileArguments } from './arguments.js';
import { timesDiffer, timeWork, wantedTimes, type WantedTimes } from './times.js';
import { attributeWork, planWork, wordOf, type Work } from './work.js';

export interface SymbolicLinkState {
  readonly state: 'link';
  readonly file: InspectedFile;
  readonly times: WantedTimes;
  /** Where the link is to lead, as a path that can be opened. */
  readonly sourcePath: string;
  readonly sourceExists: boolean;
  /** What the link is to lead to, if that exists and its attributes or times matter. */
  readonly source: InspectedFile | undefined;
  readonly isFullDirectory: boolean;
}

export async function inspectSymbolicLink(args: FileArguments, reader: HostReader): Promise<SymbolicLinkState> {
  const { path, src } = args;
  const sourcePath = src === undefined ? path : src.startsWith('/') ? src : pathInside(posix.dirname(path), src);
  const sourceMatters =
    (args.follow && wantsAttributes(args)) || (args.access_time ?? args.modification_time) !== undefined;
  const [file, times, source, probe] = await Promise.all([
    inspectFile(reader, path, { wanted: args }),
    wantedTimes(args, reader),
    sourceMatters ? inspectFile(reader, sourcePath, { follow: true, wanted: args }) : undefined,
    reader.query(sh`p=${operand(path)}; [ ! -e ${operand(sourcePath)} ] || echo source
[ -L "$p" ] || [ ! -d "$p" ] || for f in "$p"/* "$p"/.[!.]* "$p"/..?*; do [ ! -e "$f" ] && [ ! -L "$f" ] || { echo full; break; }; done`),
  ]);
  const resolved = source?.status ? source : undefined;
  const [sourceExists, isFullDirectory] = [probe.stdout.includes('source'), probe.stdout.includes('full')];
  return { state: 'link', file, times, sourcePath, sourceExists, source: resolved, isFullDirectory };
}

export function planSymbolicLink(args: FileArguments, state: SymbolicLinkState): Plan {
  const { path, follow } = args;
  const { file, source, sourceExists } = state;
  const src = args.src ?? file.linkTarget;
  if (src === undefined) throw new ModuleFailure('src is required for creating new symlinks');
  const objection = symbolicLinkObjection(args, state);
  if (objection) throw new ModuleFailure(objection, { src });

  const shownSource = args.src ?? (follow && sourceExists ? src : null);
  const relinks = file.linkTarget !== src;
  const own = relinks ? { steps: setAttributes(wordOf(file), settingsForNew('link', file, args)) } : undefined;
  const plan = planWork({ path, names: { dest: path, src: shownSource }, described: sourceExists ? file : undefined }, [
    relinks ? linkWork('link', src, file) : { steps: [] },
    follow ? (source ? attributeWork(source, args) : { steps: [] }) : (own ?? attributeWork(file, args)),
    source && timesDiffer(source.status, state.times)
      ? timeWork(wordOf(source), source.status, state.times)
      : { steps: [] },
  ]);
  const warning =
    'Cannot set fs attributes on a non-existent symlink target. follow should be set to False to avoid this.';
  return { ...plan, warnings: follow && !sourceExists && wantsAttributes(args) ? [warning] : [] };
}

function symbolicLinkObjection({ path, src, force }: FileArguments, state: SymbolicLinkState): string | undefined {
  const current = stateOf(state.file.status);
  if (force) return state.isFullDirectory ? `the directory ${path} is not empty, refusing to convert it` : undefined;
  if (src !== undefined && !state.sourceExists) {
    return `src file does not exist, use 'force=yes' if you really want to create the link: ${state.sourcePath}`;
  }
  return current === 'link' || current === 'absent'
    ? undefined
    : `refusing to convert from ${current} to symlink for ${path}`;
}

export interface HardLinkState {
  readonly state: 'hard';
  readonly file: InspectedFile;
  readonly times: WantedTimes;
  readonly source: InspectedFile | undefined;
}

export async function inspectHardLink(args: FileArguments, reader: HostReader): Promise<HardLinkState> {
  const { path, src, follow } = args;
  const [file, times, source] = await Promise.all([
    inspectFile(reader, path, { wanted: args, orInside: src && posix.basename(src) }),
    wantedTimes(args, reader),
    src ? inspectFile(reader, src, { follow, wanted: args }) : undefined,
  ]);
  return { state: 'hard', file, times, source };
}

export function planHardLink(args: FileArguments, { file, times, source }: HardLinkState): Plan {
  const { path } = file;
  const names = { dest: path, src: args.src ?? null };
  const current = stateOf(file.status);
  if (!source && current !== 'hard') throw new ModuleFailure('src is required for creating new hardlinks');
  if (source && !source.status) throw new ModuleFailure('src does not exist', names);

  const linked =
    !source || (source.status?.inode === file.status?.inode && source.status?.device === file.status?.device);

  if (!linked && current !== 'absent' && current !== 'link' && !args.force) {
    const what = current === 'hard' ? 'different hard link' : current;
    throw new ModuleFailure(`Cannot link, ${what} exists at destination`, names);
  }
  const shared = linked ? file : source;
  return planWork({ path, names, described: file }, [
    linked ? { steps: [] } : linkWork('hard', source.path, file),
    attributeWork(shared, args),
    timeWork(wordOf(shared), shared.status, times),
  ]);
}

function linkWork(state: 'link' | 'hard', source: string, { path, status, linkTarget }: InspectedFile): Work {
  const current = stateOf(status);
  const side = (shownState: string, src: string | undefined): Fields => ({
    state: current === state ? undefined : shownState,
    src: linkTarget === undefined ? undefined : src,
  });
  const kind = state === 'link' ? 'symbolic' : 'hard';
  return {
    steps: [makeLink({ kind, source, path, replaces: status !== undefined })],
    isAtomic: status === undefined,
    before: side(current, linkTarget),
    after: side(state, source),
  };
}
