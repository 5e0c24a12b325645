import { isAccountNumber } from '../../host/files/account-ids.js';
import type { InspectedFile } from '../../host/files/inspect.js';
import { operand } from '../../host/files/paths.js';
import { setAttributes, unknownGroup, unknownOwner, type AttributeSettings } from '../../host/files/set-attributes.js';
import { modeText, type FileStatus } from '../../host/files/status.js';
import { firstIsAtomic, reportedStatus, reportStatus, runSteps } from '../../host/files/steps.js';
import { sh } from '../../host/script.js';
import { dict, type Fields, type Literal } from '../../values/value.js';
import { arg, type ArgumentsOf } from '../arguments.js';
import { ModuleFailure, type Change, type Diff } from '../module.js';
import { otherContext, otherFlags } from './labels.js';
import { resolveMode, toMode } from './mode.js';

/** The arguments of every module that keeps a file. Pass them to `inspectFile` as `wanted`. */
export const FILE_ATTRIBUTE_ARGUMENTS = {
  mode: arg.custom('octal or symbolic mode', toMode).optional(),
  owner: arg.string().optional(),
  group: arg.string().optional(),
  attributes: arg.string().alias('attr').optional(),
  seuser: arg.string().optional(),
  serole: arg.string().optional(),
  setype: arg.string().optional(),
  selevel: arg.string().optional(),
  unsafe_writes: arg.boolean().default(false),
};

export type FileAttributes = Partial<ArgumentsOf<typeof FILE_ATTRIBUTE_ARGUMENTS>>;

/** What comparing attributes needs to know of a file that exists. */
export type AttributeSubject = Pick<InspectedFile, 'wantedIds' | 'flags' | 'selinux' | 'umask'> & {
  readonly status: FileStatus;
};

export interface AttributeDifference {
  readonly settings: AttributeSettings;
  readonly before: Fields;
  readonly after: Fields;
}

export interface AttributeReport {
  /** How `--diff` shows the difference. By default it shows the attributes alone. */
  readonly diff?: (before: Fields, after: Fields) => Diff | undefined;
  /** What the change adds to the result. By default nothing. */
  readonly result?: (status: FileStatus | undefined) => Fields;
}

/** The change, if one is needed, that gives an existing file the wanted attributes. */
export function planAttributes(file: InspectedFile, wanted: FileAttributes, report: AttributeReport = {}): Change[] {
  const difference = differenceOf(file, wanted);
  if (!difference) return [];
  const { settings, before, after } = difference;
  const steps = firstIsAtomic(setAttributes(sh`${operand(file.path)}`, settings));
  return [
    {
      summary: `set the ${Object.keys(after).join(', ')} of ${file.path}`,
      diff: report.diff ? report.diff(before, after) : { before: dict(before), after: dict(after) },
      async apply(writer) {
        const records = await runSteps(writer, report.result ? [...steps, reportStatus(file.path)] : steps);
        return report.result?.(reportedStatus(records));
      },
    },
  ];
}

/** How an inspected file differs, if it exists. */
export function differenceOf(file: InspectedFile, wanted: FileAttributes): AttributeDifference | undefined {
  const { status } = file;
  requireAccounts(file, wanted);
  return status && attributeDifference({ ...file, status }, wanted);
}

/** An account that the host lacks fails the task. */
export function requireAccounts({ wantedIds }: InspectedFile, wanted: FileAttributes): void {
  refuseEmptyAccounts(wanted);
  if (wanted.owner && wantedIds.uid === null) throw new ModuleFailure(unknownOwner(wanted.owner));
  if (wanted.group && wantedIds.gid === null) throw new ModuleFailure(unknownGroup(wanted.group));
}

/** A variable that renders empty must not leave a file to whoever runs the task. */
function refuseEmptyAccounts({ owner, group }: FileAttributes): void {
  if (owner === '') throw new ModuleFailure(unknownOwner("''"));
  if (group === '') throw new ModuleFailure(unknownGroup("''"));
}

export function attributeDifference(file: AttributeSubject, wanted: FileAttributes): AttributeDifference | undefined {
  refuseEmptyAccounts(wanted);
  const { status, wantedIds } = file;
  const before: Record<string, Literal> = {};
  const after: Record<string, Literal> = {};
  const note = (key: string, old: Literal, fresh: Literal): void => void ((before[key] = old), (after[key] = fresh));

  const owner = otherAccount(wanted.owner, status.owner, status.uid, wantedIds.uid);
  if (owner) note('owner', BigInt(status.uid), owner.shown);
  const group = otherAccount(wanted.group, status.group, status.gid, wantedIds.gid);
  if (group) note('group', BigInt(status.gid), group.shown);
  const mode = wantedMode(file, wanted);
  if (mode !== undefined && mode !== status.mode) note('mode', modeText(status.mode), modeText(mode));
  const flags = otherFlags(file.flags ?? '', wanted.attributes);
  if (flags) note('attributes', file.flags ?? '', flags);
  const context = otherContext(file.selinux, wanted);
  if (context) note('secontext', context.before, context.after);

  if (Object.keys(after).length === 0) return undefined;
  const losesSetId = (owner ?? group) !== undefined && (status.mode & 0o6000) !== 0;
  const settings = {
    owner: owner?.name,
    group: group?.name,
    mode: mode !== status.mode || losesSetId ? mode : undefined,
    flags,
    context: context?.options,
  };
  return { settings, before, after };
}

/** The attributes to set on what is about to be made, and starts out as the umask has it. */
export function settingsForNew(
  type: 'file' | 'directory' | 'link',
  { umask, selinux }: Pick<InspectedFile, 'umask' | 'selinux'>,
  wanted: FileAttributes,
): AttributeSettings {
  refuseEmptyAccounts(wanted);
  const isDirectory = type === 'directory';
  const base = { mode: (isDirectory ? 0o777 : 0o666) & ~umask, isDirectory, umask };
  return {
    owner: wanted.owner,
    group: wanted.group,
    mode: wanted.mode === undefined || type === 'link' ? undefined : resolveMode(wanted.mode, base),
    flags: otherFlags('', wanted.attributes),
    context: otherContext(selinux && { ...selinux, context: undefined }, wanted)?.options,
  };
}

/** How the wanted attributes differ from those that a new file starts with. */
export function differenceForNew(
  type: 'file' | 'directory',
  file: InspectedFile,
  wanted: FileAttributes,
): { readonly before: Fields; readonly after: Fields } | undefined {
  const before: Record<string, Literal> = {};
  const after: Record<string, Literal> = {};
  for (const [key, id] of [
    ['owner', 'uid'],
    ['group', 'gid'],
  ] as const) {
    const own = file.forecast?.own[id] ?? undefined;
    const other = own === undefined ? undefined : otherAccount(wanted[key], undefined, own, file.forecast?.wanted[id]);
    if (own !== undefined && other) [before[key], after[key]] = [BigInt(own), other.shown];
  }
  const { mode } = settingsForNew(type, file, wanted);
  const { mode: plain = 0 } = settingsForNew(type, file, { mode: '' });
  if (mode !== undefined && mode !== plain) [before.mode, after.mode] = [modeText(plain), modeText(mode)];
  return Object.keys(after).length > 0 ? { before, after } : undefined;
}

export function wantsAttributes({
  mode,
  owner,
  group,
  attributes,
  seuser,
  serole,
  setype,
  selevel,
}: FileAttributes): boolean {
  return [mode, owner, group, attributes, seuser, serole, setype, selevel].some((value) => value !== undefined);
}

/** A link has no mode of its own on Linux. */
function wantedMode({ status, umask }: AttributeSubject, { mode }: FileAttributes): number | undefined {
  if (mode === undefined || status.type === 'link') return undefined;
  return resolveMode(mode, { mode: status.mode, isDirectory: status.type === 'directory', umask });
}

function otherAccount(
  wanted: string | undefined,
  currentName: string | undefined,
  currentId: number,
  lookedUp: number | null | undefined,
): { name: string; shown: Literal } | undefined {
  if (!wanted) return undefined;
  const id = isAccountNumber(wanted) ? Number(wanted) : (lookedUp ?? undefined);
  if (id === undefined ? wanted === currentName : id === currentId) return undefined;
  return { name: wanted, shown: id === undefined ? wanted : BigInt(id) };
}
