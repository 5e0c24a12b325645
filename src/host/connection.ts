import { LinkError, LoginDenied, type Channel, type Link } from '../transport/link.js';
import type { Terminal } from './become/become-command.js';
import { becomeUser, NeedsTerminal } from './become/become.js';
import { UnreachableError } from './errors.js';
import { originsOf } from './become/origins.js';
import { shellWords } from './liveness.js';
import type { Machine } from './machine.js';
import { Session } from './shell/session.js';
import { Shell, type EndRelays } from './shell/shell.js';
import type { Become, BecomeMethod, Login } from './login.js';

// A slow profile, a far directory server or a security key's touch all fit in this.
const SHELL_START_SECONDS = 60;

/** One login to a machine, with a session for each user that tasks act as there. */
export class Connection {
  private link: Promise<Link> | undefined;
  private readonly sessions = new Map<string, Session>();
  private readonly retired: Session[] = [];
  /** A login shell that was started ahead of the first task, which decides whom it becomes. */
  private spare: { readonly channel: Promise<Channel>; settled: boolean } | undefined;
  private readonly starting = new Set<Channel>();
  /** The methods that turned out to need a terminal here. */
  private readonly terminals = new Map<BecomeMethod, Terminal>();
  private closed = false;

  constructor(
    private readonly login: Login,
    private readonly machine: Machine,
    private readonly token: string,
    private readonly makeLink: () => Promise<Link>,
  ) {}

  session(become: Become | undefined): Session {
    const key = become ? JSON.stringify(become) : '';
    let session = this.sessions.get(key);
    if (session === undefined) {
      session = new Session((endRelays) => this.startShell(become, endRelays));
      this.sessions.set(key, session);
      if (this.transientUser(become) !== undefined) this.machine.transientSessions.add(session);
    }
    return session;
  }

  prepare(): void {
    if (this.link) return;
    const spare = (this.spare = { channel: this.openChannel(), settled: false });
    const settle = (): void => void Object.assign(spare, { settled: true });
    spare.channel.then(settle, settle);
  }

  reset(): void {
    for (const session of this.sessions.values()) {
      session.end();
      this.machine.transientSessions.delete(session);
      this.retired.push(session);
    }
    this.sessions.clear();
    const ignore = (): void => undefined;
    this.spare?.channel.then((channel) => channel.destroy(), ignore);
    this.link?.then((link) => link.close(), ignore);
    this.spare = this.link = undefined;
  }

  close(): void {
    this.closed = true;
    this.reset();
    for (const session of this.retired.splice(0)) session.abandon();
    for (const channel of this.starting) channel.destroy();
  }

  /** The user other than root whom Ansible would be for one task at a time. Its SSH logins last, as ours do. */
  private transientUser(become: Become | undefined): string | undefined {
    const { connection, user: loginUser } = this.login;
    const user = become?.user ?? (connection === 'podman' || connection === 'docker' ? loginUser : undefined);
    return user === 'root' ? undefined : user;
  }

  private async openChannel(): Promise<Channel> {
    try {
      if (this.closed) throw new LinkError('the connection was closed');
      const link = await (this.link ??= this.makeLink());
      const channel = await link.open(shellWords(this.token));
      if (!this.closed) return channel;
      channel.destroy();
      throw new LinkError('the connection was closed');
    } catch (error) {
      if (!(error instanceof LinkError)) throw error;
      const start = this.login.connection === 'ssh' ? 'Failed to connect to the host via ssh: ' : '';
      throw new UnreachableError(start + error.message, { cause: error });
    }
  }

  private async startShell(become: Become | undefined, endRelays: EndRelays): Promise<Shell> {
    const { spare } = this;
    this.spare = undefined;
    // What became of an early login is old news: since then, a task may have made the host, or rebooted it.
    const stale = spare?.settled;
    try {
      return await this.shellOn(await (spare?.channel ?? this.openChannel()), become, endRelays);
    } catch (error) {
      if (error instanceof NeedsTerminal && become) this.terminals.set(become.method, error.terminal);
      else if (!(stale && this.mayHaveMended(error))) throw error;
      return this.startShell(become, endRelays);
    }
  }

  /** A password that was refused is not offered again: it may count towards a lock-out. */
  private mayHaveMended(error: unknown): boolean {
    if (!(error instanceof UnreachableError)) return false;
    return this.login.password === undefined || !(error.cause instanceof LoginDenied);
  }

  private async shellOn(channel: Channel, become: Become | undefined, endRelays: EndRelays): Promise<Shell> {
    const { token } = this;
    const seconds = SHELL_START_SECONDS + this.login.timeoutSeconds;
    const terminal = (become && this.terminals.get(become.method)) ?? 'none';
    this.starting.add(channel);
    try {
      if (become) await becomeUser(channel, become, { token, seconds, terminal });
      const shell = new Shell(channel, endRelays);
      await shell.start({ token, seconds, origins: originsOf(become, this.transientUser(become)) });
      return shell;
    } catch (error) {
      channel.destroy();
      throw error;
    } finally {
      this.starting.delete(channel);
    }
  }
}
