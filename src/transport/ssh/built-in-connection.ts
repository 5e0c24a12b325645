import { connect, type Socket } from 'node:net';
import { NodeSSH } from 'node-ssh';
import type { AuthHandlerMiddleware, Client, ClientChannel } from 'ssh2';
import { requireSpareDescriptors } from '../descriptors.js';
import { LinkError, LoginDenied, type Channel } from '../link.js';
import { preferringKeyTypes } from './algorithms.js';
import { Authentication } from './authentication.js';
import type { Keys } from './keys.js';
import type { KnownHosts } from './known-hosts.js';
import { loginFailure } from './login-failure.js';
import type { Profile } from './profile.js';
import type { Questions } from './questions.js';
import { NeedsSystemSsh } from './request.js';
import { HostKeyCheck, type Trust } from './trust.js';
import { Watchdog } from './watchdog.js';

export interface SharedByLogins {
  readonly knownHosts: KnownHosts;
  readonly keys: Keys;
  readonly questions: Questions;
  /** Sockets that have no descriptor yet, since their host's name is being looked up. */
  readonly unopened: Set<Socket>;
}

// Once a host has answered, it may look up names or wait for a directory server, and an agent for its user.
const LOGIN_SECONDS = 60;
const NEXT_ADDRESS_MS = 2000;

/** One TCP connection of the built-in client. */
export class BuiltInConnection {
  /** Why it ended, once it has. */
  loss: string | undefined;
  private client: Client | undefined;
  private readonly socket: Socket;
  private readonly check: HostKeyCheck;
  private readonly authentication: Authentication;
  private accepted: { readonly key: Buffer; readonly trust: Trust } | undefined;
  private readonly watchdog: Watchdog;
  private channels = 0;
  private retired = false;

  constructor(
    private readonly profile: Profile,
    shared: SharedByLogins,
  ) {
    const { host, port, family, trust, credentials } = profile;
    this.check = new HostKeyCheck(trust, shared.knownHosts, shared.questions);
    this.authentication = new Authentication(credentials, shared.keys);
    requireSpareDescriptors(`connect to ${host}`, shared.unopened.size);
    this.socket = connect({ host, port, family, noDelay: true, autoSelectFamilyAttemptTimeout: NEXT_ADDRESS_MS });
    const opened = (): boolean => shared.unopened.delete(this.socket);
    shared.unopened.add(this.socket.once('connectionAttempt', opened).once('close', opened));
    this.watchdog = new Watchdog(this.socket, () => shared.questions.open);
    this.socket.once('close', () => this.drop('the host closed it'));
  }

  async logIn(answered: () => void): Promise<void> {
    const { credentials, algorithms, timeoutSeconds, aliveSeconds, aliveCount } = this.profile;
    const ssh = new NodeSSH();
    const loggedIn = ssh.connect({
      sock: this.socket,
      username: credentials.user,
      algorithms: preferringKeyTypes(algorithms, this.check.knownTypes),
      hostVerifier: (key: Buffer, verify: (valid: boolean) => void) => this.verify(key, verify),
      authHandler: this.offerNext,
      readyTimeout: 0,
      keepaliveInterval: aliveSeconds * 1000,
      // ssh2 counts only answers to its pings, which wait behind an upload on a slow link.
      keepaliveCountMax: Number.MAX_SAFE_INTEGER,
    });
    this.client = ssh.connection ?? undefined;
    this.client?.on('error', (error) => void (this.loss ??= error.message));
    this.watchdog.allow(timeoutSeconds, 'Connection timed out');
    this.socket.once('data', () => {
      answered();
      if (timeoutSeconds > 0) this.watchdog.allow(timeoutSeconds + LOGIN_SECONDS, 'the login timed out');
    });
    try {
      await loggedIn;
    } catch (error) {
      this.drop('the login failed');
      const progress = { trusted: this.accepted !== undefined, sentPassword: this.authentication.sentPassword };
      throw error instanceof Error ? loginFailure(error, this.profile, progress) : error;
    }
    const silence = aliveSeconds * (aliveCount + 1);
    this.watchdog.allow(silence, `the host was silent for ${silence} s`);
  }

  /** Rejects if the connection is lost, or the host allows no more sessions on it. */
  async open(command: string): Promise<Channel> {
    this.channels++;
    const stream = await new Promise<ClientChannel>((resolve, reject) => {
      if (this.client === undefined) throw new Error('not logged in');
      this.client.exec(command, { env: this.profile.environment }, (error, made) =>
        error ? reject(error) : resolve(made),
      );
    }).catch((error: Error) => {
      this.channelEnded();
      throw new LinkError(this.loss ?? `the host refused to start a shell: ${error.message}`);
    });
    return this.channelOf(stream);
  }

  /** Closes the connection once its channels have ended. */
  retire(): void {
    this.retired = true;
    if (this.channels > 0) return;
    if (this.accepted) this.client?.end();
    // What was written has reached the kernel, and a silent host would never close its side.
    this.drop('the connection was closed');
  }

  private channelOf(stream: ClientChannel): Channel {
    let destroy = (): void => undefined;
    const closed = new Promise<string | undefined>((resolve) => {
      stream.on('error', () => undefined).once('close', () => resolve(this.loss));
      let live = true;
      destroy = () => {
        if (!live) return;
        live = false;
        stream.resume().destroy();
        resolve('the connection was closed');
        this.channelEnded();
      };
    });
    return { stdin: stream, stdout: stream, stderr: stream.stderr, closed, destroy };
  }

  private channelEnded(): void {
    if (--this.channels === 0 && this.retired) this.retire();
  }

  private verify(key: Buffer, verify: (valid: boolean) => void): void {
    // Keys are exchanged again from time to time.
    if (this.accepted) return verify(this.accepted.key.equals(key));
    this.check.decide(key).then(
      (trust) => {
        this.accepted = { key: Buffer.from(key), trust };
        if (!this.socket.destroyed) verify(true);
      },
      (error: Error) => this.socket.destroy(error),
    );
  }

  private readonly offerNext: AuthHandlerMiddleware = (methods, _partial, offer) => {
    this.authentication
      .next(methods, { keysOnly: this.accepted?.trust !== 'trusted' })
      .then((attempt) => (attempt ? offer(attempt) : this.socket.destroy(this.denial())))
      .catch((error: Error) => this.socket.destroy(error));
  };

  private denial(): Error {
    const { sentPassword, accepted = [] } = this.authentication;
    if (!sentPassword) return new NeedsSystemSsh('the host took none of the keys that the built-in client can use');
    const { credentials, host } = this.profile;
    return new LoginDenied(
      `${credentials.user}@${host}: Permission denied (${accepted.join(',')}): incorrect password`,
    );
  }

  private drop(reason: string): void {
    this.loss ??= reason;
    this.socket.destroy();
  }
}
