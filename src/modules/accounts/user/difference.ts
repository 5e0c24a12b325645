import { dict, type Dict, type Literal } from '../../../values/value.js';
import { ModuleFailure, type Diff } from '../../module.js';
import { findGroup, type GroupEntry, type ShadowEntry } from '../database.js';
import type { Account } from './account.js';
import { listedGroups, type UserArguments } from './arguments.js';

/** What is to be set on an account. What is `undefined` stays as it is. */
export interface Settings {
  readonly uid?: number | undefined;
  readonly group?: GroupEntry | undefined;
  readonly groups?: Membership | undefined;
  readonly comment?: string | undefined;
  readonly home?: string | undefined;
  readonly shell?: string | undefined;
  /** The whole field of the shadow file, with the `!` that locks it. */
  readonly hash?: string | undefined;
  readonly lock?: boolean | undefined;
  /** These five are in days, and -1 stands for never. */
  readonly expires?: number | undefined;
  readonly inactive?: number | undefined;
  readonly min?: number | undefined;
  readonly max?: number | undefined;
  readonly warn?: number | undefined;
}

export interface Membership {
  readonly join: readonly string[];
  readonly leave: readonly string[];
  /** All of the user's other groups afterwards. */
  readonly all: readonly string[];
}

const SECONDS_A_DAY = 86_400;

/** What the task states and the account lacks. With `everything`, also what it has already, but for the password. */
export function differingSettings(args: UserArguments, account: Account, everything: boolean): Settings {
  const { entry, shadow } = account;
  const other = <Type>(wanted: Type | undefined, current: Type | undefined): Type | undefined =>
    everything || wanted !== current ? wanted : undefined;
  const group = args.group === undefined ? undefined : existingGroup(args.group, account);
  const expires = args.expires === undefined ? undefined : Math.max(-1, Math.floor(args.expires / SECONDS_A_DAY));
  return {
    uid: other(args.uid, entry?.uid),
    group: other(group?.gid, entry?.gid) === undefined ? undefined : group,
    groups: membership(args, account),
    comment: other(args.comment, entry?.comment),
    home: other(args.home, entry?.home),
    shell: other(args.shell, entry?.shell),
    ...passwordSettings(args, entry && (shadow?.hash ?? entry.password)),
    expires: other(expires, shadow?.expires),
    inactive: other(args.password_expire_account_disable, shadow?.inactive),
    min: other(args.password_expire_min, shadow?.min),
    max: other(args.password_expire_max, shadow?.max),
    warn: other(args.password_expire_warn, shadow?.warn),
  };
}

function existingGroup(key: string, { groups }: Account): GroupEntry {
  const group = findGroup(groups, key);
  if (!group) throw new ModuleFailure(`Group ${key} does not exist`);
  return group;
}

function membership(args: UserArguments, account: Account): Membership | undefined {
  const wanted = listedGroups(args)?.map((key) => existingGroup(key, account).name);
  if (wanted === undefined) return undefined;
  const current = currentGroups(args.name, account);
  const join = [...new Set(wanted)].filter((name) => !current.includes(name));
  const leave = args.append ? [] : current.filter((name) => !wanted.includes(name));
  if (join.length + leave.length === 0) return undefined;
  return { join, leave, all: [...current.filter((name) => !leave.includes(name)), ...join] };
}

function currentGroups(user: string, { entry, groups }: Account): string[] {
  return entry ? [...new Set(groups.filter(({ members }) => members.includes(user)).map(({ name }) => name))] : [];
}

/** A lock is no difference between two hashes. */
function passwordSettings(args: UserArguments, current: string | undefined): Pick<Settings, 'hash' | 'lock'> {
  const { password, password_lock: lock } = args;
  const unlocked = (hash: string): string => hash.replace(/^!+/, '');
  const isWanted = current === undefined || args.update_password === 'always';
  if (password !== undefined && isWanted && (current === undefined || unlocked(current) !== unlocked(password))) {
    return { hash: lock ? `!${password}` : password };
  }
  return current === undefined || lock === current.startsWith('!') ? {} : { lock };
}

export function namesOf(settings: Settings): string[] {
  return Object.entries(settings).flatMap(([name, value]) => (value === undefined ? [] : [name]));
}

const AGEING: readonly (readonly [Exclude<keyof ShadowEntry, 'hash'>, string])[] = [
  ['expires', 'expires_on_day'],
  ['inactive', 'password_expire_account_disable'],
  ['min', 'password_expire_min'],
  ['max', 'password_expire_max'],
  ['warn', 'password_expire_warn'],
];

/** No hash is shown, old or new. */
export function settingsDiff(name: string, settings: Settings, account: Account): Diff {
  const { entry, shadow } = account;
  type Shown = number | string | boolean | readonly string[] | undefined;
  const rows: (readonly [string, Shown, Shown])[] = [
    ['uid', entry?.uid, settings.uid],
    ['group', entry?.gid, settings.group?.gid],
    ['groups', currentGroups(name, account), settings.groups?.all],
    ['comment', entry?.comment, settings.comment],
    ['home', entry?.home, settings.home],
    ['shell', entry?.shell, settings.shell],
    ['password', '(old)', settings.hash === undefined ? undefined : '(new)'],
    ['password_lock', !settings.lock, settings.lock],
    ...AGEING.map(([field, label]) => [label, shadow?.[field], settings[field]] as const),
  ];
  const changed = rows.filter(([, , after]) => after !== undefined);
  const literal = (value: Shown): Literal | undefined => (typeof value === 'number' ? BigInt(value) : value);
  const side = (index: 1 | 2): Dict =>
    dict({ name, state: 'present', ...Object.fromEntries(changed.map((row) => [row[0], literal(row[index])])) });
  return { before: entry ? side(1) : dict({ name, state: 'absent' }), after: side(2) };
}
