import { sh, type Script } from '../../../host/script.js';
import { ModuleFailure } from '../../module.js';
import { flag, option } from '../../system/programs.js';
import type { Account } from './account.js';
import type { UserArguments } from './arguments.js';
import { namesOf, type Settings } from './difference.js';

/** The commands of one family of account tools. */
interface Tools {
  create(args: UserArguments, settings: Settings, account: Account): string[][];
  modify(args: UserArguments, settings: Settings): string[][];
  remove(args: UserArguments): string[];
}

export function creationCommands(args: UserArguments, settings: Settings, account: Account): Script[] {
  return withPassword(TOOLS[account.tools].create(args, settings, account), args, settings);
}

export function modificationCommands(args: UserArguments, settings: Settings, account: Account): Script[] {
  return withPassword(TOOLS[account.tools].modify(args, settings), args, settings);
}

export function removalCommand(args: UserArguments, account: Account): Script {
  return sh`${TOOLS[account.tools].remove(args)}`;
}

function withPassword(commands: readonly string[][], { name }: UserArguments, settings: Settings): Script[] {
  const { hash, min, max, warn } = settings;
  const ageing = onlyWithOptions('chage', [...option('-m', min), ...option('-M', max), ...option('-W', warn)], name);
  return [
    ...commands.map((words) => sh`${words}`),
    ...(hash === undefined ? [] : [hashSetting(name, hash)]),
    ...ageing.map((words) => sh`${words}`),
  ];
}

/**
 * `useradd -p` would show the hash to every user of the host, in the list of processes. Newer versions of shadow's
 * `chpasswd -e` refuse what `useradd -p` takes, such as `!!` or an MD5 hash. With the method NONE they store it as it is.
 */
function hashSetting(name: string, hash: string): Script {
  const line = sh`printf %s ${`${name}:${hash}\n`}`;
  return sh`{ ${line} | chpasswd -e 2>/dev/null || ${line} | chpasswd --crypt-method NONE; }`;
}

const shadow: Tools = {
  create(args, settings, { groups }) {
    const { name, uid_min, uid_max, umask } = args;
    const defaults = { UID_MIN: uid_min, UID_MAX: uid_max, UMASK: args.create_home ? umask : undefined };
    const words = [
      ...identityOptions(args, settings),
      ...expiryOptions(settings),
      ...option('-G', settings.groups?.all.join(',')),
      ...option('-Z', args.seuser),
      // Without it useradd would make a group of the user's name, and fail since there is one.
      ...flag('-N', !settings.group && groups.some((group) => group.name === name)),
      ...(args.create_home ? ['-m', ...option('-k', args.skeleton)] : ['-M']),
      ...flag('-r', args.system),
      ...Object.entries(defaults).flatMap(([key, value]) => (value === undefined ? [] : ['-K', `${key}=${value}`])),
    ];
    return [['useradd', ...words, name]];
  },
  modify(args, settings) {
    const { groups } = settings;
    const joining = args.append ? ['-a', '-G', groups?.join.join(',') ?? ''] : ['-G', groups?.all.join(',') ?? ''];
    const options = [...modificationOptions(args, settings), ...expiryOptions(settings), ...(groups ? joining : [])];
    return onlyWithOptions('usermod', options, args.name);
  },
  remove: ({ name, force, remove }) => ['userdel', ...flag('-f', force), ...flag('-r', remove), name],
};

const libuser: Tools = {
  create(args, settings, { groups }) {
    const words = [
      ...identityOptions(args, settings),
      ...flag('-n', !settings.group && groups.some((group) => group.name === args.name)),
      ...(args.create_home ? option('-k', args.skeleton) : ['-M']),
      ...flag('-r', args.system),
    ];
    return [['luseradd', ...words, args.name], ...libuserExtras(args, settings)];
  },
  modify: (args, settings) => [
    ...onlyWithOptions('lusermod', modificationOptions(args, settings), args.name),
    ...libuserExtras(args, settings),
  ],
  remove: ({ name, remove }) => ['luserdel', ...flag('-r', remove), name],
};

function libuserExtras({ name }: UserArguments, { groups, expires, inactive }: Settings): string[][] {
  return [
    ...onlyWithOptions('lchage', [...option('-E', expires), ...option('-I', inactive)], name),
    ...(groups?.join ?? []).map((group) => ['lgroupmod', '-M', name, group]),
    ...(groups?.leave ?? []).map((group) => ['lgroupmod', '-m', name, group]),
  ];
}

const busybox: Tools = {
  create(args, settings) {
    const { uid, group, comment, home, shell, expires, inactive } = settings;
    const { umask, uid_min, uid_max, seuser } = args;
    refuseOnBusybox(
      'useradd',
      Object.entries({ expires, inactive, umask, uid_min, uid_max, seuser }).flatMap(([key, value]) =>
        value === undefined ? [] : [key],
      ),
    );
    const words = [
      ...option('-u', uid),
      ...option('-G', group?.name),
      ...option('-g', comment),
      ...option('-h', home),
      ...option('-s', shell),
      ...option('-k', args.skeleton),
      ...flag('-H', !args.create_home),
      ...flag('-S', args.system),
    ];
    return [['adduser', '-D', ...words, args.name], ...busyboxMembership(args, settings)];
  },
  modify(args, settings) {
    refuseOnBusybox('usermod', namesOf({ ...settings, groups: undefined, hash: undefined, lock: undefined }));
    const locking = settings.lock === undefined ? [] : [['passwd', settings.lock ? '-l' : '-u', args.name]];
    return [...busyboxMembership(args, settings), ...locking];
  },
  remove: ({ name, remove }) => ['deluser', ...flag('--remove-home', remove), name],
};

function busyboxMembership({ name }: UserArguments, { groups }: Settings): string[][] {
  return [
    ...(groups?.join ?? []).map((group) => ['addgroup', name, group]),
    ...(groups?.leave ?? []).map((group) => ['delgroup', name, group]),
  ];
}

function refuseOnBusybox(program: string, settings: readonly string[]): void {
  if (settings.length > 0) throw new ModuleFailure(`setting ${settings.join(', ')} needs "${program}" on the host`);
}

const TOOLS: Readonly<Record<Account['tools'], Tools>> = { shadow, libuser, busybox };

function identityOptions(
  { non_unique, local }: UserArguments,
  { uid, group, comment, home, shell }: Settings,
): string[] {
  return [
    ...option('-u', uid),
    ...flag('-o', uid !== undefined && non_unique && !local),
    ...option('-g', group?.gid),
    ...option('-c', comment),
    ...option('-d', home),
    ...option('-s', shell),
  ];
}

function modificationOptions(args: UserArguments, settings: Settings): string[] {
  return [
    ...identityOptions(args, settings),
    ...flag('-m', settings.home !== undefined && args.move_home),
    ...flag(settings.lock ? '-L' : '-U', settings.lock !== undefined),
  ];
}

const MILLISECONDS_A_DAY = 86_400_000;

function expiryOptions({ expires, inactive }: Settings): string[] {
  const date = (day: number): string => (day < 0 ? '' : new Date(day * MILLISECONDS_A_DAY).toISOString().slice(0, 10));
  return [...option('-e', expires === undefined ? undefined : date(expires)), ...option('-f', inactive)];
}

function onlyWithOptions(program: string, options: readonly string[], name: string): string[][] {
  return options.length === 0 ? [] : [[program, ...options, name]];
}
