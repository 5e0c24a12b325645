import { resolve } from 'node:path';
import { expandHome } from '../../../disk/home.js';
import { operand } from '../../../host/files/paths.js';
import { quote } from '../../../host/script.js';
import type { Target } from '../../../host/target.js';
import { findFile, playbookFolder } from '../../../template/search-path.js';
import { splitWords } from '../../../values/shell-words.js';
import { ModuleFailure, type TaskContext } from '../../module.js';
import { flag, option } from '../../system/programs.js';
import type { SynchronizeArguments } from './arguments.js';

/** Where rsync is started, and how it reaches the other end. */
export interface Route {
  /** `target` is the machine that the task acts on: the delegate, if there is one. */
  readonly startsOn: 'controller' | 'target';
  readonly options: readonly string[];
  readonly src: string;
  readonly dest: string;
  /** For ssh, which gets it through `sshpass`. */
  readonly password: string | undefined;
}

export function routeOf(args: SynchronizeArguments, task: TaskContext): Route {
  const target = task.target();
  const own = task.undelegatedTarget?.();
  const far = own ?? target;
  const isDelegated = own !== undefined;
  const isOneMachine = isDelegated ? far.machineKey === target.machineKey : target.connection === 'local';
  const startsOn = isOneMachine || (isDelegated && target.connection !== 'local') ? 'target' : 'controller';
  const isFromController = startsOn === 'controller' || target.connection === 'local';
  const near = (path: string): string => (isFromController ? controllerPath(path, task) : operand(path));
  const distant = (path: string): string => (isOneMachine ? operand(path) : remotePath(path, far, args));
  const [src, dest] =
    args.mode === 'push' ? [near(args.src), distant(args.dest)] : [distant(args.src), near(args.dest)];
  const usesDaemon = [src, dest].some((path) => path.startsWith('rsync://'));
  if (isOneMachine || usesDaemon) {
    return {
      startsOn,
      src,
      dest,
      password: undefined,
      options: args.rsync_path ? [`--rsync-path=${args.rsync_path}`] : [],
    };
  }
  if (far.connection === 'local') throw new ModuleFailure('rsync cannot reach the controller from a delegate');
  const hasOwnShell = args.rsync_opts.some((word) => word.startsWith('--rsh'));
  const shell = far.connection === 'ssh' ? sshWords(far, args, startsOn) : containerWords(far);
  const program = args.rsync_path ?? (isDelegated ? undefined : becoming(far));
  return {
    startsOn,
    src,
    dest,
    password: far.password,
    options: [
      ...(hasOwnShell ? [] : [`--rsh=${shell.map(rsyncQuoted).join(' ')}`]),
      ...flag('--blocking-io', far.connection !== 'ssh'),
      ...flag(`--rsync-path=${program}`, program !== undefined),
    ],
  };
}

/** A final slash means "the contents of", so it stays. */
function controllerPath(path: string, { templater, settings }: TaskContext): string {
  if (path.startsWith('/') || path.includes(':')) return operand(path);
  const found =
    findFile(templater, 'files', path) ?? resolve(playbookFolder(templater), expandHome(path, settings.env));
  return path.endsWith('/') ? `${found}/` : found;
}

function remotePath(path: string, { address, user, connection }: Target, args: SynchronizeArguments): string {
  if (path.startsWith('rsync://')) return path;
  const login = connection === 'ssh' && args.set_remote_user && user ? `${user}@` : '';
  if (`${login}${address}`.startsWith('-'))
    throw new ModuleFailure(`${login}${address} cannot be given to rsync as a host`);
  return `${login}${address.includes(':') ? `[${address}]` : address}:${path}`;
}

/** From the controller, rsync connects and trusts as every other task does. A delegate knows nothing of that. */
function sshWords(far: Target, args: SynchronizeArguments, startsOn: Route['startsOn']): string[] {
  const isFromController = startsOn === 'controller';
  const checksKey = args.verify_host || (isFromController && far.hostKeyChecking);
  return [
    (isFromController && far.executable) || 'ssh',
    ...(args.ssh_connection_multiplexing ? [] : ['-S', 'none']),
    ...option('-i', args.private_key ?? far.keyFile),
    ...option('-p', args.dest_port ?? far.port),
    ...(isFromController || args.use_ssh_args ? splitWords(far.clientArguments ?? '') : []),
    ...(checksKey ? [] : ['-o', 'StrictHostKeyChecking=no', '-o', 'UserKnownHostsFile=/dev/null']),
    ...(far.password === undefined ? ['-o', 'BatchMode=yes'] : []),
  ];
}

function containerWords({ connection, executable, clientArguments = '', user, become }: Target): string[] {
  return [
    executable ?? connection,
    ...splitWords(clientArguments),
    'exec',
    '-i',
    ...option('-u', become?.user ?? user),
  ];
}

function becoming({ become, connection }: Target): string | undefined {
  if (!become || connection !== 'ssh') return undefined;
  if (become.method === 'su')
    throw new ModuleFailure('synchronize can become another user only by sudo or doas, with no password');
  return `${become.executable} -n -u ${quote(become.user)} rsync`;
}

/** rsync splits `--rsh` itself. It knows quotes, in which a quote is doubled, and no backslash. */
function rsyncQuoted(word: string): string {
  return /^[^\s'"]+$/.test(word) ? word : `'${word.replaceAll("'", "''")}'`;
}
