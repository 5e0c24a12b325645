import { LinkError, type Channel, type Link } from '../transport/link.js';
import { becomeUser } from './become.js';
import { UnreachableError } from './errors.js';
import { shellWords } from './liveness.js';
import { Session } from './session.js';
import { Shell, type EndRelays } from './shell.js';
import type { Become, Login } from './target.js';

// A slow profile, a far directory server or a security key's touch all fit in this.
const SHELL_START_SECONDS = 60;

/** One login to a machine, with a session for each user that tasks act as there. */
export class Connection {
  private link: Promise<Link> | undefined;
  private readonly sessions = new Map<string, Session>();
  private readonly retired: Session[] = [];
  /** A login shell that was started ahead of the first task, which decides whom it becomes. */
  private spare: Promise<Channel> | undefined;
  private closed = false;

  constructor(
    private readonly login: Login,
    private readonly token: string,
    private readonly makeLink: () => Promise<Link>,
  ) {}

  session(become: Become | undefined): Session {
    const key = become ? JSON.stringify(become) : '';
    let session = this.sessions.get(key);
    if (session === undefined) {
      session = new Session((endRelays) => this.startShell(become, endRelays));
      this.sessions.set(key, session);
    }
    return session;
  }

  prepare(): void {
    if (this.link) return;
    this.spare = this.openChannel();
    this.spare.catch(() => undefined);
  }

  reset(): void {
    for (const session of this.sessions.values()) {
      session.end();
      this.retired.push(session);
    }
    this.sessions.clear();
    const ignore = (): void => undefined;
    this.spare?.then((channel) => channel.destroy(), ignore);
    this.link?.then((link) => link.close(), ignore);
    this.spare = this.link = undefined;
  }

  close(): void {
    this.closed = true;
    this.reset();
    for (const session of this.retired.splice(0)) session.abandon();
  }

  private async openChannel(): Promise<Channel> {
    if (this.closed) throw new LinkError('the connection was closed');
    const link = await (this.link ??= this.makeLink());
    return link.open(shellWords(this.token));
  }

  private async startShell(become: Become | undefined, endRelays: EndRelays): Promise<Shell> {
    const opening = this.spare ?? this.openChannel();
    this.spare = undefined;
    const channel = await opening.catch((error: unknown) => {
      throw error instanceof LinkError ? new UnreachableError(error.message, { cause: error }) : error;
    });
    const seconds = SHELL_START_SECONDS + this.login.timeoutSeconds;
    const deadline = setTimeout(() => channel.destroy(), seconds * 1000);
    try {
      if (become) await becomeUser(channel, become, this.token, this.login.timeoutSeconds);
      const shell = new Shell(channel, endRelays);
      await shell.start(this.token);
      return shell;
    } catch (error) {
      channel.destroy();
      throw error;
    } finally {
      clearTimeout(deadline);
    }
  }
}
