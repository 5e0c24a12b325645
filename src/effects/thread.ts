// The controller's side of a worker thread. Its answers can be awaited, or waited for without leaving the stack.
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import type { MessagePort, Worker } from 'node:worker_threads';
import { UserError } from '../errors/user-error.js';
import type { Reply, Request, ThreadData } from './messages.js';

const threads = (): typeof import('node:worker_threads') => process.getBuiltinModule('node:worker_threads');

/** How long a cancelled job may take to end its processes. */
const CANCEL_MS = 2000;

/** One job on its way. */
export class Call {
  reply: Reply | undefined;
  onReply: (() => void) | undefined;

  constructor(readonly id: number) {}

  result<Result>(): Result {
    const { reply } = this;
    if (reply && 'value' in reply) return reply.value as Result;
    throw reply?.isUserError ? new UserError(reply.message, { hint: reply.hint }) : new Error(reply?.message);
  }
}

export class Thread {
  private readonly worker: Worker;
  private readonly port: MessagePort;
  /** Counts the replies that were sent. */
  private readonly bell = new Int32Array(new SharedArrayBuffer(4));
  private readonly calls = new Map<number, Call>();
  private lastId = 0;
  isAlive = true;

  constructor() {
    const { port1, port2 } = new (threads().MessageChannel)();
    const require = createRequire(import.meta.url);
    // A blocked caller would never hear that the file is missing, so it is looked for here.
    const file = require.resolve(join(dirname(require.resolve('conn3x/package.json')), 'dist/worker.js'));
    const workerData: ThreadData = { port: port2, bell: this.bell };
    this.worker = new (threads().Worker)(file, { workerData, transferList: [port2], execArgv: [] });
    this.worker.on('error', (error) => this.end(error.message)).unref();
    this.port = port1.on('message', (reply: Reply) => this.receive(reply));
    this.port.unref();
  }

  start(job: string, input: unknown): Call {
    const call = new Call(++this.lastId);
    this.send({ id: call.id, job, input });
    this.calls.set(call.id, call);
    this.port.ref();
    return call;
  }

  /** Says whether the reply came in time. */
  block(call: Call, milliseconds: number): boolean {
    const deadline = performance.now() + milliseconds;
    for (;;) {
      const rung = Atomics.load(this.bell, 0);
      for (let next = this.take(); next; next = this.take()) this.receive(next);
      const left = deadline - performance.now();
      if (call.reply || left <= 0) return call.reply !== undefined;
      Atomics.wait(this.bell, 0, rung, left);
    }
  }

  /** Settles when the reply is there. */
  wait(call: Call): Promise<void> {
    return new Promise((resolve) => (call.reply ? resolve() : (call.onReply = resolve)));
  }

  /** Blocks, since the controller may exit as soon as this returns. */
  cancel(call: Call): void {
    this.send({ id: call.id });
    if (!this.block(call, CANCEL_MS)) this.receive({ id: call.id, message: 'cancelled', isUserError: true });
  }

  /** The only way to stop a computation. */
  end(why: string): void {
    this.isAlive = false;
    void this.worker.terminate();
    for (const id of this.calls.keys()) this.receive({ id, message: why, isUserError: true });
    this.port.close();
  }

  private send(request: Request): void {
    this.port.postMessage(request, []);
  }

  private take(): Reply | undefined {
    return threads().receiveMessageOnPort(this.port)?.message;
  }

  private receive(reply: Reply): void {
    const call = this.calls.get(reply.id);
    if (call === undefined) return;
    this.calls.delete(reply.id);
    if (this.calls.size === 0) this.port.unref();
    call.reply = reply;
    call.onReply?.();
  }
}
