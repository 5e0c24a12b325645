import { setMaxListeners } from 'node:events';
import type { Socket } from 'node:net';
import { availableParallelism, userInfo } from 'node:os';
import { LinkError, type Channel, type Controller, type Link, type Operator } from '../link.js';
import { Askpass } from './askpass.js';
import { ConfigFiles } from './config-files.js';
import { Dialer, type Call } from './dialer.js';
import { ForeignKeys } from './foreign-keys.js';
import type { Keys } from './keys.js';
import { KnownHosts } from './known-hosts.js';
import { parseCommandLine, type Option } from './options.js';
import { DEFAULT_ALIVE_SECONDS, profileOf, type LocalUser } from './profile.js';
import { Questions } from './questions.js';
import { NeedsSystemSsh, sshArguments, type SshRequest } from './request.js';
import { SystemLink } from './system-link.js';

const CHOICE_VERBOSITY = 3;

/** The SSH logins of one run. Each uses the built-in client if that can do all that is asked, or else the system's. */
export class SshClient {
  private readonly closing = new AbortController();
  private readonly dialers = { builtIn: new Dialer(64), system: new Dialer(Math.max(16, 4 * availableParallelism())) };
  private readonly knownHosts = new KnownHosts();
  private readonly questions: Questions;
  private readonly askpass: Askpass;
  private readonly configFiles: ConfigFiles;
  private readonly unopened = new Set<Socket>();
  /** Why the built-in client failed, by login. It is not tried again there: sshd may count each failure against us. */
  private readonly failures = new Map<string, string>();
  private keys: Keys | undefined;
  private foreignKeys: ForeignKeys | undefined;

  constructor(
    private readonly operator: Operator,
    private readonly controller: Controller,
    private readonly local: LocalUser = localUser(controller),
  ) {
    setMaxListeners(0, this.closing.signal);
    this.questions = new Questions(operator);
    this.askpass = new Askpass(this.questions, controller);
    this.configFiles = new ConfigFiles(local);
  }

  link(request: SshRequest): Link {
    let builtIn: Promise<Link> | undefined;
    let system: Link | undefined;
    const login = JSON.stringify(request);
    const open = async (words: readonly string[]): Promise<Channel> => {
      const known = this.failures.get(login);
      if (known !== undefined) return (system ??= this.systemLink(request, known)).open(words);
      try {
        return await (await (builtIn ??= this.builtInLink(request))).open(words);
      } catch (error) {
        this.closing.signal.throwIfAborted();
        if (!(error instanceof NeedsSystemSsh)) throw error;
        this.failures.set(login, error.message);
        return open(words);
      }
    };
    const close = (): void =>
      void builtIn?.then(
        (link) => link.close(),
        () => undefined,
      );
    return { open, close };
  }

  /** Gives up the logins that are under way. */
  close(): void {
    this.closing.abort(new LinkError('the connection was closed'));
    this.askpass.close();
  }

  private async builtInLink(request: SshRequest): Promise<Link> {
    const { executable = 'ssh', address } = request;
    if (executable !== 'ssh') throw new NeedsSystemSsh(`the SSH executable is set to ${executable}`);
    if (request.passwordPrompt !== undefined) throw new NeedsSystemSsh('ansible_sshpass_prompt is set');
    const profile = profileOf(request, this.optionsOf(request), this.local);
    const { BuiltInLink, Keys } = await import('./built-in-link.js');
    const { dialers, knownHosts, questions, unopened } = this;
    const keys = (this.keys ??= new Keys(questions));
    const foreign = await (this.foreignKeys ??= new ForeignKeys(keys)).reasonFor(profile.credentials);
    if (foreign !== undefined) throw new NeedsSystemSsh(foreign);
    const where = `${profile.credentials.user}@${profile.host} port ${profile.port}`;
    this.operator.say(`<${address}> SSH to ${where} with the built-in client: no setting needs more`, CHOICE_VERBOSITY);
    return new BuiltInLink(profile, this.callOf(request), {
      dialer: dialers.builtIn,
      knownHosts,
      questions,
      keys,
      unopened,
    });
  }

  private systemLink(request: SshRequest, why: string): Link {
    if (request.keyText !== undefined) {
      throw new LinkError(`only the built-in client can use ansible_private_key, and it cannot log in because ${why}`);
    }
    this.operator.say(`<${request.address}> SSH with the system's ssh, because ${why}`, CHOICE_VERBOSITY);
    const { dialers, askpass, questions, controller } = this;
    const defaults = this.setsKeepAlive(request) ? [] : [`ServerAliveInterval=${DEFAULT_ALIVE_SECONDS}`];
    return new SystemLink(request, { why, defaults }, this.callOf(request), {
      dialer: dialers.system,
      askpass,
      controller,
      questions,
    });
  }

  /** An argument of ours would win over the user's configuration file. */
  private setsKeepAlive(request: SshRequest): boolean {
    try {
      return this.optionsOf(request).some(({ key }) => key === 'serveraliveinterval');
    } catch (error) {
      if (error instanceof NeedsSystemSsh) return false;
      throw error;
    }
  }

  private optionsOf(request: SshRequest): Option[] {
    const { options, configFile } = parseCommandLine(sshArguments(request));
    return [...options, ...this.configFiles.optionsFor(request.address, configFile)];
  }

  private callOf({ address, port, timeoutSeconds, retries = 0 }: SshRequest): Call {
    return { destination: `${address} ${port}`, timeoutSeconds, retries, signal: this.closing.signal };
  }
}

function localUser({ cwd, env }: Controller): LocalUser {
  const common = { system: '/etc/ssh', cwd, environment: env };
  try {
    const { username, homedir } = userInfo();
    return { ...common, name: username, home: homedir };
  } catch {
    // Containers often run under a user id that has no name.
    return { ...common, name: env.USER ?? 'root', home: env.HOME ?? '/' };
  }
}
