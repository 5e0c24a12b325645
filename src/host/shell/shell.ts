import type { Channel } from '../../transport/link.js';
import { Transcript } from '../../transport/transcript.js';
import type { CommandResult } from '../access.js';
import { UnreachableError } from '../errors.js';
import { Server } from '../payload/server.js';
import { Uploads } from '../payload/uploads.js';
import { Exchange, type StreamName } from './exchange.js';
import { FrameReader, Marker } from './frames.js';
import { prelude, type ShellOptions } from './prelude.js';
import { shellRequest, type Request } from './request.js';

/** Whoever reads the notices and data of one stream next. */
type Recipient = Pick<Exchange, 'data' | 'notice'>;

/** Ends the relays of a command whose outputs a daemon holds. Only another shell can. */
export type EndRelays = (shell: Shell) => Promise<void>;

/** The shell has ended of its own accord, and has run none of the requests that were not answered. */
export class ShellLeft extends UnreachableError {}

const CHECK = shellRequest('conn3x_check; conn3x_end 0');
const LEAVE = shellRequest('conn3x_leave; conn3x_end 0');

/** A persistent `sh` on a host. It runs the requests that it is sent in order. */
export class Shell {
  /** Its process id on the host. */
  pid = 0;
  /** When it last answered, by `performance.now()`. */
  heardAt = 0;
  readonly uploads = new Uploads();
  readonly server = new Server();
  private canBeOutdated = false;
  private isNew = true;
  private leaving = false;
  private failure: { readonly reason: unknown } | undefined;
  private readonly marker = new Marker();
  private readonly recipients: Record<StreamName, Recipient[]> = { stdout: [], stderr: [] };
  private readonly waiting = new Set<(reason: unknown) => void>();
  private readonly lastWords = new Transcript();

  constructor(
    private readonly channel: Channel,
    private readonly endRelays: EndRelays,
  ) {
    this.listen('stdout');
    this.listen('stderr');
    void channel.closed.then((reason) =>
      this.end(new (this.leaving ? ShellLeft : UnreachableError)(this.describeLoss(reason))),
    );
  }

  get usable(): boolean {
    return this.failure === undefined;
  }

  /** Sends the prelude. Whatever a banner or a profile prints before the answer is dropped. */
  start(options: ShellOptions): Promise<void> {
    const { seconds } = options;
    this.canBeOutdated = options.origins !== undefined;
    const late = (): void => this.end(new UnreachableError(this.describeLoss(`no shell answered within ${seconds} s`)));
    const deadline = setTimeout(late, seconds * 1000);
    return new Promise<void>((resolve, reject) => {
      this.waiting.add(reject);
      let streams = 2;
      this.expect({
        data: () => undefined,
        notice: (text) => {
          this.pid ||= Number(text.split(' ')[1] ?? 0);
          if (--streams > 0) return true;
          this.heardAt = performance.now();
          this.waiting.delete(reject);
          resolve();
          return true;
        },
      });
      this.channel.stdin.write(prelude(this.marker, options));
    }).finally(() => clearTimeout(deadline));
  }

  /** Sends the requests in one write. One that is fed reads the channel, so it must go last. */
  send(requests: readonly Request[]): Promise<CommandResult>[] {
    const results = requests.map((request) => this.resultOf(request));
    if (this.usable) this.channel.stdin.write(requests.map(({ text }) => text).join(''));
    return results;
  }

  ask(request: Request): Promise<CommandResult> {
    const result = this.resultOf(request);
    if (this.usable) this.channel.stdin.write(request.text);
    return result;
  }

  /** What goes in front of a task's requests, so that the shell leaves if a new one would differ from it. */
  checks(): Request[] {
    return this.canBeOutdated && !this.isNew ? [CHECK] : [];
  }

  /** Settles once its processes are gone, or it has declined because a task has temporary files there. */
  async leave(milliseconds: number): Promise<void> {
    const deadline = setTimeout(() => this.end(new UnreachableError('the shell did not end')), milliseconds);
    await this.ask(LEAVE).catch(() => undefined);
    clearTimeout(deadline);
  }

  /** Closes the channel, and rejects with the reason whatever has not been answered. */
  end(reason: unknown): void {
    if (this.failure) return;
    this.failure = { reason };
    this.recipients.stdout.length = this.recipients.stderr.length = 0;
    for (const reject of this.waiting) reject(reason);
    this.channel.destroy();
  }

  private resultOf(request: Request): Promise<CommandResult> {
    return new Promise((resolve, reject) => {
      if (this.failure) return reject(this.failure.reason);
      const abandon = (reason: unknown): void => {
        exchange.dispose({ unread: reason instanceof ShellLeft });
        reject(reason);
      };
      let endingRelays: Promise<void> | undefined;
      const exchange = new Exchange(request, this.channel, {
        resolve: (result) => {
          this.heardAt = performance.now();
          this.waiting.delete(abandon);
          exchange.dispose();
          request.onAnswer?.(result);
          // If the relays ended by themselves meanwhile, the next command must not be taken for them.
          resolve(endingRelays?.then(() => result) ?? result);
        },
        fail: (reason) => this.end(reason),
        held: () => {
          endingRelays = this.endRelays(this).catch((reason: unknown) => {
            exchange.finish();
            this.end(reason);
          });
        },
      });
      this.isNew = false;
      this.waiting.add(abandon);
      this.expect(exchange);
    });
  }

  private expect(recipient: Recipient): void {
    this.recipients.stdout.push(recipient);
    this.recipients.stderr.push(recipient);
  }

  private listen(stream: StreamName): void {
    const recipients = this.recipients[stream];
    const reader = new FrameReader(this.marker.bytes, {
      data: (bytes) => {
        if (stream === 'stderr' || this.pid === 0) this.lastWords.add(bytes);
        recipients[0]?.data(stream, bytes);
      },
      notice: (text) => {
        if (stream === 'stderr') this.lastWords.clear();
        if (text === 'leaving') this.prepareToLeave();
        else if (recipients[0]?.notice(text)) recipients.shift();
      },
    });
    this.channel[stream].on('data', (chunk: Buffer) => reader.push(chunk));
  }

  /** Some programs between us and the shell, such as `script`, end only once their input has. */
  private prepareToLeave(): void {
    this.leaving = true;
    this.channel.stdin.end();
  }

  private describeLoss(reason: string | undefined): string {
    if (this.pid === 0) return `cannot connect: ${reason ?? (this.lastWords.text() || 'no shell started on the host')}`;
    return `the connection was lost: ${reason ?? (this.lastWords.lastLine() || 'the shell on the host ended')}`;
  }
}
