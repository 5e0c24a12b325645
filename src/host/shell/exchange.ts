import type { Readable } from 'node:stream';
import { LIMITS } from '../../errors/limits.js';
import { UserError } from '../../errors/user-error.js';
import type { Channel } from '../../transport/link.js';
import type { CommandResult } from '../access.js';
import { OutputBuffer } from './output-buffer.js';
import type { Request } from './request.js';

export type StreamName = 'stdout' | 'stderr';

interface Ending {
  readonly resolve: (result: CommandResult) => void;
  readonly fail: (error: unknown) => void;
  /** The command has ended, but something that it left running holds its outputs. */
  readonly held: () => void;
}

// Like Ansible, wait this long for more output from what a command has left running.
const QUIET_MS = 1000;
const LONGEST_LINGER_MS = 5000;
const PIECE_BYTES = 8 * 1024 * 1024;

/** One request on its way: gathers the reply, and answers the shell's notices. */
export class Exchange {
  private readonly output = { stdout: new OutputBuffer(), stderr: new OutputBuffer() };
  private openStreams = 2;
  /** Stands if something killed the subshell that would have reported the real one. */
  private code = 255;
  private signal: number | undefined;
  private lingering: { readonly timer: NodeJS.Timeout; readonly since: number; heard: boolean } | undefined;
  private readonly pieces: AsyncGenerator<Buffer[]> | undefined;

  constructor(
    private readonly request: Request,
    private readonly channel: Channel,
    private readonly ending: Ending,
  ) {
    this.pieces = request.feed && piecesOf(request.feed);
    request.feed?.once('error', ending.fail);
    request.sink?.once('error', ending.fail);
  }

  data(stream: StreamName, bytes: Buffer): void {
    const { sink, onOutput } = this.request;
    if (this.lingering) this.lingering.heard = true;
    if (stream === 'stdout' && sink) {
      if (sink.write(bytes) || this.channel.stdout.isPaused()) return;
      this.channel.stdout.pause();
      sink.once('drain', () => this.channel.stdout.resume());
    } else if (!this.output[stream].add(bytes)) {
      const hint = 'send the output to a file';
      this.ending.fail(new UserError(`the command printed more than ${LIMITS.outputBytes / 2 ** 20} MiB`, { hint }));
    } else {
      onOutput?.(stream, bytes);
    }
  }

  /** Tells whether the notice ends this exchange's part of the stream that it came on. */
  notice(text: string): boolean {
    const [word, code = ''] = text.split(' ');
    if (/^\d+$/.test(code)) this.code = Number(code);
    if (word === 'signal' && this.code > 128) this.signal = this.code - 128;
    if (word === 'signal' || word === 'exit') this.linger();
    if (word === 'more') this.sendPiece().catch(this.ending.fail);
    if (word === 'end' && --this.openStreams === 0) this.finish();
    return word === 'end';
  }

  /** Lets go of the timer and the caller's streams. `unread` leaves the input for another shell. */
  dispose({ unread = false } = {}): void {
    clearTimeout(this.lingering?.timer);
    this.lingering = undefined;
    this.request.sink?.off('error', this.ending.fail);
    if (!unread) this.request.feed?.destroy();
  }

  private async sendPiece(): Promise<void> {
    const next = await this.pieces?.next();
    const piece = next === undefined || next.done ? [] : next.value;
    this.channel.stdin.write(`${piece.reduce((size, chunk) => size + chunk.length, 0)}\n`);
    for (const chunk of piece) this.channel.stdin.write(chunk);
  }

  /** The command has ended. If a daemon holds its outputs, the relays never will. */
  private linger(): void {
    // Output that came while the controller was busy is read before the immediate runs.
    const timer = setTimeout(() => setImmediate(() => this.stopIfQuiet()), QUIET_MS);
    this.lingering = { timer, since: performance.now(), heard: false };
  }

  private stopIfQuiet(): void {
    if (!this.lingering) return;
    const { timer, since, heard } = this.lingering;
    this.lingering.heard = false;
    if (this.channel.stdout.isPaused() || (heard && performance.now() - since < LONGEST_LINGER_MS)) timer.refresh();
    else this.ending.held();
  }

  finish(): void {
    if (this.request.sink) this.channel.stdout.resume();
    const { code, signal, output } = this;
    const outputs = { stdout: output.stdout.bytes(), stderr: output.stderr.bytes() };
    this.ending.resolve({ code, ...(signal !== undefined && { signal }), ...outputs });
  }
}

/** Each piece costs a round trip, so small chunks are gathered. */
async function* piecesOf(input: Readable): AsyncGenerator<Buffer[]> {
  let piece: Buffer[] = [];
  let size = 0;
  const chunks: AsyncIterable<Buffer | string> = input;
  for await (const chunk of chunks) {
    const bytes = typeof chunk === 'string' ? Buffer.from(chunk) : chunk;
    piece.push(bytes);
    size += bytes.length;
    if (size < PIECE_BYTES) continue;
    yield piece;
    [piece, size] = [[], 0];
  }
  if (size > 0) yield piece;
}
