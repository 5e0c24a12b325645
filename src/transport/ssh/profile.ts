import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { allowedAlgorithms, type Algorithms } from './algorithms.js';
import type { SshFolders } from './config-files.js';
import { OptionReader } from './option-reader.js';
import type { Option } from './options.js';
import { matchesPatterns } from './patterns.js';
import { NeedsSystemSsh, type SshRequest } from './request.js';

export type Strictness = 'yes' | 'ask' | 'accept-new' | 'no';

export interface TrustSettings {
  /** The names to look up in `known_hosts`. A new key is recorded under the first. */
  readonly names: readonly [string] | readonly [withPort: string, bare: string];
  readonly strictness: Strictness;
  readonly userFiles: readonly string[];
  readonly globalFiles: readonly string[];
  readonly hashesNames: boolean;
}

export interface Credentials {
  readonly user: string;
  /** In order of preference. */
  readonly methods: readonly string[];
  readonly keyText: string | undefined;
  readonly keyFiles: readonly string[];
  /** The files are the user's choice, and not the usual names. */
  readonly keysAreChosen: boolean;
  readonly identitiesOnly: boolean;
  readonly agent: string | undefined;
  readonly password: string | undefined;
  readonly passphrase: string | undefined;
  readonly mayAsk: boolean;
}

/** Everything that the built-in client needs to log in to one host. */
export interface Profile {
  readonly host: string;
  readonly port: number;
  readonly family: 0 | 4 | 6;
  readonly timeoutSeconds: number;
  readonly aliveSeconds: number;
  readonly aliveCount: number;
  readonly algorithms: Algorithms;
  readonly trust: TrustSettings;
  readonly credentials: Credentials;
  readonly environment: NodeJS.ProcessEnv;
}

/** Whoever runs the controller. */
export interface LocalUser extends SshFolders {
  readonly name: string;
  readonly environment: NodeJS.ProcessEnv;
}

export const DEFAULT_ALIVE_SECONDS = 10;

const HOST_NAME = /^[\w:][\w.:-]*$/;
const USUAL_KEYS = ['rsa', 'ecdsa', 'ecdsa_sk', 'ed25519', 'ed25519_sk'].map((type) => `~/.ssh/id_${type}`);

/** Throws `NeedsSystemSsh` unless every option is either followed or without effect. */
export function profileOf(request: SshRequest, given: readonly Option[], local: LocalUser): Profile {
  const options = new OptionReader(given);
  const host = (options.word('hostname') ?? '%h').replaceAll('%h', request.address).toLowerCase();
  if (!HOST_NAME.test(host) || !HOST_NAME.test(request.address)) throw new NeedsSystemSsh('of the form of the address');
  const port = options.integer('port') ?? 22;
  if (port < 1 || port > 65535) throw new NeedsSystemSsh('the port is out of range');
  const family = options.word('addressfamily', /^(any|inet6?)$/);
  const mayAsk = !options.flag('batchmode');
  const profile: Profile = {
    host,
    port,
    family: family === 'inet' ? 4 : family === 'inet6' ? 6 : 0,
    timeoutSeconds: options.integer('connecttimeout') ?? request.timeoutSeconds,
    aliveSeconds: options.integer('serveraliveinterval') ?? DEFAULT_ALIVE_SECONDS,
    aliveCount: options.integer('serveralivecountmax') ?? 3,
    algorithms: allowedAlgorithms(options),
    trust: trustOf(options, { host, port, mayAsk }, local),
    credentials: credentialsOf(options, request, mayAsk, local),
    environment: sentVariables(options.everyWord('sendenv'), local.environment),
  };
  options.refuseTheRest();
  return profile;
}

function trustOf(
  options: OptionReader,
  { host, port, mayAsk }: { host: string; port: number; mayAsk: boolean },
  local: LocalUser,
): TrustSettings {
  const alias = options.word('hostkeyalias', HOST_NAME)?.toLowerCase();
  const mode = options.word('stricthostkeychecking', /^(yes|true|no|off|false|ask|accept-new)$/i) ?? 'ask';
  const files = (key: string, usual: string): string[] =>
    (options.words(key) ?? [usual, `${usual}2`]).filter((path) => path !== 'none').map((path) => expand(path, local));
  return {
    names: alias !== undefined || port === 22 ? [alias ?? host] : [`[${host}]:${port}`, host],
    strictness: strictnessOf(mode.toLowerCase(), mayAsk),
    userFiles: files('userknownhostsfile', '~/.ssh/known_hosts'),
    globalFiles: files('globalknownhostsfile', join(local.system, 'ssh_known_hosts')),
    hashesNames: options.flag('hashknownhosts') ?? false,
  };
}

function strictnessOf(mode: string, mayAsk: boolean): Strictness {
  if (mode === 'accept-new' || (mode === 'ask' && mayAsk)) return mode;
  return ['no', 'off', 'false'].includes(mode) ? 'no' : 'yes';
}

function credentialsOf(options: OptionReader, request: SshRequest, mayAsk: boolean, local: LocalUser): Credentials {
  const chosen = options.everyWord('identityfile');
  const keyFiles = (chosen.length > 0 ? chosen : USUAL_KEYS).map((path) => expand(path, local));
  const certified = keyFiles.find((path) => existsSync(`${path}-cert.pub`));
  if (certified !== undefined) throw new NeedsSystemSsh(`${certified} has a certificate`);
  const enabled: Record<string, boolean> = {
    publickey: options.flag('pubkeyauthentication') ?? true,
    'keyboard-interactive': (options.flag('kbdinteractiveauthentication') ?? true) && mayAsk,
    password: (options.flag('passwordauthentication') ?? true) && mayAsk,
  };
  const preferred = options.word('preferredauthentications')?.split(',') ?? Object.keys(enabled);
  return {
    user: options.word('user', /^[^%$]+$/) ?? local.name,
    methods: preferred.filter((method) => enabled[method] === true),
    keyText: request.keyText,
    keyFiles,
    keysAreChosen: chosen.length > 0,
    identitiesOnly: options.flag('identitiesonly') ?? false,
    agent: options.word('identityagent', /^none$/) ? undefined : local.environment.SSH_AUTH_SOCK || undefined,
    password: request.password,
    passphrase: request.keyPassphrase,
    mayAsk,
  };
}

function expand(path: string, { home, cwd }: LocalUser): string {
  if (/[%$]|^~[^/]/.test(path)) throw new NeedsSystemSsh(`the path ${path} must be expanded`);
  return path.startsWith('~/') ? join(home, path.slice(2)) : resolve(cwd, path);
}

function sentVariables(patterns: readonly string[], environment: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
  if (patterns.some((pattern) => /^[-!]/.test(pattern))) throw new NeedsSystemSsh('SendEnv takes a name back');
  const names = Object.keys(environment).filter((name) => matchesPatterns(name, patterns));
  return Object.fromEntries(names.map((name) => [name, environment[name]]));
}
