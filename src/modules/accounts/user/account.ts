import type { HostReader } from '../../../host/access.js';
import { NOTHING, record } from '../../../host/files/records.js';
import { sh, type Script } from '../../../host/script.js';
import { queryRecords, recordAnswer, recordIf, recordPrograms } from '../../system/programs.js';
import { lookUp, parseGroups, parseShadow, parseUser } from '../database.js';
import type { GroupEntry, ShadowEntry, UserEntry } from '../database.js';
import { listedGroups, type UserArguments } from './arguments.js';
import { inspectKey, parseKey, type KeyState } from './ssh-key.js';

/** A user as the host has it. What the task does not speak of is not read. */
export interface Account {
  readonly entry: UserEntry | undefined;
  readonly shadow: ShadowEntry | undefined;
  readonly groups: readonly GroupEntry[];
  /** The wanted home, or else the present one, exists. */
  readonly homeExists: boolean;
  readonly key: KeyState;
  readonly tools: 'shadow' | 'libuser' | 'busybox';
}

export async function inspectAccount(args: UserArguments, reader: HostReader): Promise<Account> {
  const found = await queryRecords(reader, `looking up the user ${args.name}`, [
    sh`entry=$(${lookUp('passwd', args.name, args.local)}) || exit; home=\${entry%:*}; home=\${home##*:}`,
    record('entry', sh`"$entry"`),
    recordPrograms('useradd', 'adduser'),
    ...(args.state === 'absent' ? [] : detailsOf(args)),
  ]);
  const hasOnlyBusybox = !found.has('useradd') && found.has('adduser');
  return {
    entry: parseUser(found.get('entry')),
    shadow: parseShadow(found.get('shadow')),
    groups: parseGroups(found.get('groups')),
    homeExists: found.has('home'),
    key: parseKey(found),
    tools: args.local ? 'libuser' : hasOnlyBusybox ? 'busybox' : 'shadow',
  };
}

function detailsOf(args: UserArguments): Script[] {
  const { password_lock, expires, password_expire_min, password_expire_max, password_expire_warn } = args;
  const ageing = [password_expire_min, password_expire_max, password_expire_warn, args.password_expire_account_disable];
  const password = args.update_password === 'always' ? args.password : undefined;
  const needsShadow = [password, password_lock, expires, ...ageing].some((value) => value !== undefined);
  return [
    needsShadow ? recordAnswer('shadow', sh`[ -z "$entry" ] || ${lookUp('shadow', args.name, args.local)}`) : NOTHING,
    recordAnswer('groups', groupListing(args)),
    recordIf('home', sh`[ -e ${args.home ?? sh`"$home"`} ]`),
    args.generate_ssh_key ? inspectKey(args) : NOTHING,
  ];
}

/** A directory service may refuse to list its groups and yet answer for each by name. */
function groupListing(args: UserArguments): Script {
  const listed = listedGroups(args);
  const named = [...(args.group === undefined ? [] : [args.group]), ...(listed ?? [])];
  const ownGroup = sh`[ -n "$entry" ] || ${lookUp('group', args.name)}`;
  if (listed === undefined && named.length === 0) return ownGroup;
  // getent exits with 2 if some name is unknown, and with 3 if it cannot list.
  return sh`if command -v getent >/dev/null; then
${listed === undefined ? NOTHING : sh`getent group || [ $? = 3 ] || exit`}
${named.length === 0 ? NOTHING : sh`getent group ${named} || [ $? = 2 ] || exit`}
else cat /etc/group || exit; fi; ${ownGroup}`;
}
