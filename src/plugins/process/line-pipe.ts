import { spawnSync } from 'node:child_process';
import { closeSync, constants, mkdtempSync, openSync, readSync, rmSync, writeSync } from 'node:fs';
import { Socket } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Environment } from '../../config/setting-types.js';
import { onFile } from '../../disk/file-error.js';
import { UserError } from '../../errors/user-error.js';

const { O_RDONLY, O_WRONLY, O_NONBLOCK } = constants;
const NEWLINE = 0x0a;
const SHORTEST_NAP_MILLISECONDS = 0.02;
const LONGEST_NAP_MILLISECONDS = 5;

export interface LineListener {
  onLine(line: string): void;
  onEnd(): void;
}

/**
 * Lines to and from a child process. They arrive through the event loop, and also while `blockUntil` holds it up.
 * The pipes that `spawn` makes cannot be read the second way, so these are FIFOs, whose names go once they are open.
 */
export class LinePipe {
  /** For the child to read from, and to write to. `releaseChildEnds` follows its start. */
  readonly childEnds: readonly [number, number];
  private readonly input: number;
  private readonly output: number;
  private readonly socket: Socket;
  private readonly scratch = Buffer.allocUnsafe(1 << 16);
  private readonly sleeper = new Int32Array(new SharedArrayBuffer(4));
  private unfinished: Buffer[] = [];
  private isEnded = false;
  private isWritable = true;

  constructor(
    env: Environment,
    private readonly listener: LineListener,
  ) {
    const parent = env['TMPDIR'] || tmpdir();
    const folder = onFile('write to', parent, () => mkdtempSync(join(parent, 'conn3x-plugins-')));
    try {
      const [toChild, fromChild] = [join(folder, 'in'), join(folder, 'out')];
      const { status, error, stderr } = spawnSync('mkfifo', [toChild, fromChild], {
        env: { PATH: `${env['PATH']}:/usr/bin:/bin` },
      });
      if (status !== 0) throw new UserError(`cannot make pipes for Python plugins: ${error?.message ?? stderr}`);
      const childInput = openSync(toChild, O_RDONLY | O_NONBLOCK);
      this.output = openSync(toChild, O_WRONLY | O_NONBLOCK);
      this.input = openSync(fromChild, O_RDONLY | O_NONBLOCK);
      this.childEnds = [childInput, openSync(fromChild, O_WRONLY)];
    } finally {
      rmSync(folder, { recursive: true });
    }
    this.socket = new Socket({ fd: this.input, readable: true, writable: false });
    this.socket.on('data', (chunk: Buffer) => this.take(chunk));
    this.socket.on('end', () => this.end()).on('error', () => this.end());
    this.socket.unref();
  }

  releaseChildEnds(): void {
    for (const descriptor of this.childEnds) closeSync(descriptor);
  }

  /** Whether the wait for a line keeps Node running. */
  keepAlive(isWanted: boolean): void {
    if (isWanted) this.socket.ref();
    else this.socket.unref();
  }

  /** A line to a child that has gone is lost, and `onEnd` follows. */
  write(line: string): void {
    let rest = Buffer.from(`${line}\n`);
    const isSent = (): boolean => {
      try {
        if (this.isWritable) rest = rest.subarray(writeSync(this.output, rest));
      } catch (error) {
        if (!isEmptyOrFull(error)) this.closeOutput();
      }
      return rest.length === 0 || !this.isWritable;
    };
    // It reads meanwhile, or each side could wait for the other to make room.
    this.blockUntil(isSent, Infinity);
  }

  /** Reads until `isDone` holds, the child has gone, or the time is up. */
  blockUntil(isDone: () => boolean, milliseconds: number): void {
    const start = performance.now();
    while (!isDone() && !this.isEnded) {
      const hasRead = this.readNow();
      const waited = performance.now() - start;
      if (waited >= milliseconds) return;
      const nap = Math.min(SHORTEST_NAP_MILLISECONDS + waited / 16, LONGEST_NAP_MILLISECONDS);
      if (!hasRead) Atomics.wait(this.sleeper, 0, 0, nap);
    }
  }

  /** The child sees the end of its input. */
  closeOutput(): void {
    if (this.isWritable) closeSync(this.output);
    this.isWritable = false;
  }

  private readNow(): boolean {
    let length: number;
    try {
      length = readSync(this.input, this.scratch);
    } catch (error) {
      if (isEmptyOrFull(error)) return false;
      length = 0;
    }
    if (length === 0) this.end();
    else this.take(Buffer.from(this.scratch.subarray(0, length)));
    return true;
  }

  private take(chunk: Buffer): void {
    const end = chunk.lastIndexOf(NEWLINE);
    if (end < 0) return void this.unfinished.push(chunk);
    const text = Buffer.concat([...this.unfinished, chunk.subarray(0, end)]).toString();
    this.unfinished = [chunk.subarray(end + 1)];
    for (const line of text.split('\n')) this.listener.onLine(line);
  }

  private end(): void {
    if (this.isEnded) return;
    this.isEnded = true;
    this.closeOutput();
    this.socket.destroy();
    this.listener.onEnd();
  }
}

function isEmptyOrFull(error: unknown): boolean {
  return error instanceof Error && 'code' in error && error.code === 'EAGAIN';
}
