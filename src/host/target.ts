import { userInfo } from 'node:os';
import { UserError } from '../errors/user-error.js';
import type { Value } from '../values/value.js';
import { HostVariables } from './host-variables.js';
import type { Become, BecomeMethod, ConnectionKind, Login } from './login.js';

export type { Become, BecomeMethod, ConnectionKind, Login } from './login.js';

/** Where a task runs, and as whom. */
export interface Target extends Login {
  readonly become: Become | undefined;
  /** Equal for targets on one machine. */
  readonly machineKey: string;
  /** Equal for targets that act as one user of that machine. */
  readonly userKey: string;
}

export interface TargetKeywords {
  readonly connection?: string | undefined;
  readonly remoteUser?: string | undefined;
  readonly port?: number | undefined;
  readonly become?: boolean | undefined;
  readonly becomeUser?: string | undefined;
  readonly becomeMethod?: string | undefined;
  readonly becomeFlags?: string | undefined;
  readonly becomeExe?: string | undefined;
}

type MethodSettings = { readonly [Name in `${BecomeMethod}${'Exe' | 'Flags' | 'User'}`]?: string | undefined };

/** The settings that bear on a target. */
export interface TargetSettings
  extends Omit<TargetKeywords, 'connection' | 'port' | 'becomeExe' | 'becomeFlags'>, MethodSettings {
  readonly sudoChdir?: string | undefined;
  readonly transport?: string | undefined;
  readonly remotePort?: number | undefined;
  readonly privateKey?: string | undefined;
  readonly privateKeyPassphrase?: string | undefined;
  readonly pkcs11Provider?: string | undefined;
  readonly becomePass?: string | undefined;
  readonly privateKeyFile?: string | undefined;
  readonly hostKeyChecking?: boolean | undefined;
  readonly timeout?: number | undefined;
  readonly retries?: number | undefined;
  readonly sshExecutable?: string | undefined;
  readonly sshArgs?: string | undefined;
  readonly sshCommonArgs?: string | undefined;
  readonly sshExtraArgs?: string | undefined;
  readonly becomeAllowSameUser?: boolean | undefined;
}

export interface TargetSources {
  readonly hostName: string;
  readonly variable: (name: string) => Value | undefined;
  readonly keywords: TargetKeywords;
  readonly settings: TargetSettings;
  readonly passwords: { readonly connection?: string | undefined; readonly become?: string | undefined };
  /** Commands on the controller start here, as under Ansible. */
  readonly playbookFolder?: string | undefined;
}

/** A variable wins over a keyword, and a keyword over a setting. */
export function resolveTarget(sources: TargetSources): Target {
  const variables = new HostVariables(sources.variable);
  const shellType = variables.text('shellType') ?? 'sh';
  if (/(^|\.)(powershell|cmd)$/.test(shellType)) {
    throw new UserError(`the shell type "${shellType}" is not supported`, { hint: 'Conn3x manages Linux hosts' });
  }
  const login = resolveLogin(sources, variables);
  const become = resolveBecome(sources, variables, login);
  const machineKey =
    login.connection === 'local' ? 'local' : `${login.connection}:${login.address}:${login.port ?? ''}`;
  return { become, machineKey, userKey: become?.user ?? login.user ?? '', ...login };
}

const CONNECTIONS = new Map<string, ConnectionKind>([
  ['local', 'local'],
  ['ssh', 'ssh'],
  ['smart', 'ssh'],
  ['paramiko', 'ssh'],
  ['paramiko_ssh', 'ssh'],
  ['podman', 'podman'],
  ['containers.podman.podman', 'podman'],
  ['docker', 'docker'],
  ['community.docker.docker', 'docker'],
  ['community.general.docker', 'docker'],
]);

const BECOME_METHODS = new Map<string, BecomeMethod>([
  ['sudo', 'sudo'],
  ['su', 'su'],
  ['doas', 'doas'],
  ['community.general.doas', 'doas'],
]);

function resolveLogin(sources: TargetSources, variables: HostVariables): Login {
  const { hostName, keywords, settings } = sources;
  const name = variables.text('connection') ?? keywords.connection ?? settings.transport ?? 'ssh';
  const connection = supported(CONNECTIONS, name, 'connection');
  const timeoutSeconds = variables.integer('timeout') ?? settings.timeout ?? 10;
  if (connection === 'local') {
    const workingFolder = sources.playbookFolder;
    return { connection, address: 'localhost', user: controllerUser(), timeoutSeconds, workingFolder };
  }

  const address = variables.text(`${connection}Host`) ?? hostName;
  const user = variables.text(`${connection}User`) ?? keywords.remoteUser ?? settings.remoteUser;
  const executable = variables.text(`${connection}Executable`);
  if (connection !== 'ssh') {
    const clientArguments = variables.text(`${connection}Arguments`);
    const login = { connection, address, user, timeoutSeconds, executable, clientArguments };
    return connection === 'docker' ? { ...login, ...dockerOptions(variables) } : login;
  }

  return {
    connection,
    address,
    user,
    timeoutSeconds,
    port: variables.integer('port') ?? keywords.port ?? settings.remotePort,
    password: variables.text('password') ?? sources.passwords.connection,
    keyFile: variables.text('keyFile') ?? settings.privateKeyFile,
    keyText: variables.text('keyText') ?? settings.privateKey,
    keyPassphrase: variables.text('keyPassphrase') ?? settings.privateKeyPassphrase,
    pkcs11Provider: variables.text('pkcs11Provider') ?? settings.pkcs11Provider,
    passwordPrompt: variables.text('passwordPrompt'),
    hostKeyChecking: variables.flag('hostKeyChecking') ?? settings.hostKeyChecking ?? true,
    retries: variables.integer('retries') ?? settings.retries,
    executable: executable ?? settings.sshExecutable,
    overridingArguments: variables.text('sshArgs', { mayBeEmpty: true }) ?? settings.sshArgs,
    clientArguments: [
      variables.text('sshCommonArgs', { mayBeEmpty: true }) ?? settings.sshCommonArgs,
      variables.text('sshExtraArgs', { mayBeEmpty: true }) ?? settings.sshExtraArgs,
    ].join(' '),
  };
}

function dockerOptions(variables: HostVariables): Pick<Login, 'workingFolder' | 'privileged'> {
  if (variables.has('dockerEnvironment')) {
    throw new UserError('ansible_docker_extra_env is not supported', { hint: 'use the environment keyword' });
  }
  return { workingFolder: variables.text('dockerFolder'), privileged: variables.flag('dockerPrivileged') };
}

function resolveBecome(sources: TargetSources, variables: HostVariables, login: Login): Become | undefined {
  const { keywords, settings } = sources;
  if (!(variables.flag('become') ?? keywords.become ?? settings.become)) return undefined;
  const name = variables.text('becomeMethod') ?? keywords.becomeMethod ?? settings.becomeMethod ?? 'sudo';
  const method = supported(BECOME_METHODS, name, 'become method');
  const usualUser = settings.becomeUser === 'root' ? settings[`${method}User`] : settings.becomeUser;
  const user = variables.text(`${method}User`) ?? (keywords.becomeUser || usualUser || 'root');
  if (user === login.user && !settings.becomeAllowSameUser) return undefined;
  return {
    method,
    user,
    executable: variables.text(`${method}Executable`) ?? (keywords.becomeExe || settings[`${method}Exe`] || method),
    flags: variables.text(`${method}Flags`) ?? (keywords.becomeFlags || settings[`${method}Flags`] || undefined),
    password: variables.text(`${method}Password`) ?? (sources.passwords.become || settings.becomePass || undefined),
    folder: method === 'sudo' ? (variables.text('sudoChdir') ?? settings.sudoChdir) : undefined,
  };
}

function supported<Kind extends string>(kinds: ReadonlyMap<string, Kind>, name: string, what: string): Kind {
  const kind = kinds.get(name.replace(/^ansible\.(builtin|legacy)\./, ''));
  if (kind !== undefined) return kind;
  throw new UserError(`the ${what} "${name}" is not supported`, {
    hint: `Conn3x has ${[...new Set(kinds.values())].join(', ')}`,
  });
}

let cachedControllerUser: string | undefined;

export function controllerUser(): string {
  try {
    return (cachedControllerUser ??= userInfo().username);
  } catch {
    // Containers often run under a user id that has no name.
    return String(process.getuid?.());
  }
}
