import { randomBytes } from 'node:crypto';
import { LinkError, LoginDenied, type Channel, type Controller, type Link } from '../link.js';
import { MissingClient, openProcess } from '../process.js';
import { Transcript } from '../transcript.js';
import type { Askpass } from './askpass.js';
import { DialError, type Call, type Dialer } from './dialer.js';
import type { Questions } from './questions.js';
import { sshArguments, type SshRequest } from './request.js';

export interface SystemSsh {
  readonly dialer: Dialer;
  readonly askpass: Askpass;
  readonly controller: Controller;
  readonly questions: Questions;
}

export interface SystemChoice {
  /** Why the built-in client is not used. */
  readonly why: string;
  /** Options that give way to all of the user's arguments. */
  readonly defaults: readonly string[];
}

// A master that outlived the run would keep a login that `reset_connection` must drop.
const OVERRIDES = ['ControlMaster=no', 'RemoteCommand=none', 'NumberOfPasswordPrompts=1'];
// ssh bounds the connection and the exchange of keys, but not the login that follows.
const LOGIN_SECONDS = 60;

/** SSH through the system's client: one process and one connection for each shell. */
export class SystemLink implements Link {
  constructor(
    private readonly request: SshRequest,
    private readonly choice: SystemChoice,
    private readonly call: Call,
    private readonly shared: SystemSsh,
  ) {}

  open(words: readonly string[]): Promise<Channel> {
    return this.shared.dialer.dial(this.call, () => this.logIn(words));
  }

  close(): void {}

  private async logIn(words: readonly string[]): Promise<Channel> {
    const { request, shared } = this;
    const { cwd, env } = shared.controller;
    const command = [
      request.executable ?? 'ssh',
      ...OVERRIDES.flatMap((option) => ['-o', option]),
      ...sshArguments(request),
      ...this.choice.defaults.flatMap((option) => ['-o', option]),
      '-T',
      '--',
      request.address,
      `exec ${words.join(' ')}`,
    ];
    const ticket = await shared.askpass.admit(request);
    try {
      const channel = await openProcess(command, { carrier: true, cwd, env: { ...env, ...ticket.environment } });
      await this.greet(channel);
      return channel;
    } catch (error) {
      if (!(error instanceof MissingClient)) throw error;
      throw new LinkError(`${error.message}, which is needed because ${this.choice.why}`);
    } finally {
      ticket.revoke();
    }
  }

  /** Only an answer from the shell tells a login from a client that is still trying. */
  private greet(channel: Channel): Promise<void> {
    const { signal, timeoutSeconds } = this.call;
    const greeting = randomBytes(8).toString('hex');
    const [output, errors] = [new Transcript(), new Transcript()];
    return new Promise((resolve, reject) => {
      let settled = false;
      const settle = (error?: unknown): void => {
        if (settled) return;
        settled = true;
        clearInterval(deadline);
        signal.removeEventListener('abort', abort);
        channel.stdout.off('data', hear);
        channel.stderr.off('data', note);
        if (error === undefined) return resolve();
        channel.destroy();
        reject(error);
      };
      const abort = (): void => settle(signal.reason);
      const note = (bytes: Buffer): void => errors.add(bytes);
      const hear = (bytes: Buffer): void => {
        output.add(bytes);
        if (output.text().includes(greeting)) settle();
      };
      const expire = (): void => {
        if (!this.shared.questions.open)
          settle(new DialError(`the login timed out. ${errors.text()}`.trim(), 'network'));
      };
      const deadline = setInterval(expire, (timeoutSeconds + LOGIN_SECONDS) * 1000);
      signal.addEventListener('abort', abort);
      if (signal.aborted) return abort();
      channel.stdout.on('data', hear);
      channel.stderr.on('data', note);
      void channel.closed.then(() => settle(failureOf(errors.text() || output.text() || 'ssh ended without a word')));
      channel.stdin.write(`echo ${greeting}\n`);
    });
  }
}

function failureOf(said: string): LinkError {
  if (/Permission denied \(/.test(said)) return new LoginDenied(said);
  if (/Host key verification failed/.test(said)) return new LinkError(said);
  if (/Connection refused/.test(said)) return new DialError(said, 'refused');
  // A proxy that has failed closes the connection too, but it has no port.
  const dropped =
    /_exchange_identification: [^]*(closed|reset) by (?!UNKNOWN)\S+ port|MaxStartups|Not allowed at this time/.test(
      said,
    );
  return new DialError(said, dropped ? 'dropped' : 'network');
}
