import { spawn } from 'node:child_process';
import type { Readable } from 'node:stream';
import { LIMITS } from '../../errors/limits.js';
import { UserError } from '../../errors/user-error.js';
import { killTree } from './kill-tree.js';

export interface Program {
  readonly argv: readonly [string, ...string[]];
  readonly cwd: string;
  readonly env: Readonly<Record<string, string | undefined>>;
  readonly input?: string;
  /** Without it, stderr is the controller's. */
  readonly keepsStderr?: boolean;
  /** Programs of one queue run one at a time. */
  readonly queue?: string;
}

export interface Finished {
  /** The exit code, or the name of a signal. */
  readonly status: number | string;
  readonly stdout: Uint8Array;
  readonly stderr: string;
}

const lastByQueue = new Map<string, Promise<unknown>>();

/** Runs a program on the controller. An aborted signal kills it with all that it has started. */
export function runProgram(program: Program, signal: AbortSignal): Promise<Finished> {
  if (program.queue === undefined) return run(program, signal);
  const finished = Promise.allSettled([lastByQueue.get(program.queue)]).then(() => run(program, signal));
  lastByQueue.set(program.queue, finished.then(ignore, ignore));
  return finished;
}

function run({ argv: [command, ...args], cwd, env, ...program }: Program, signal: AbortSignal): Promise<Finished> {
  return new Promise((resolve, reject) => {
    signal.throwIfAborted();
    // It gets no process group of its own, which would take away the terminal at which it may ask for a passphrase.
    const child = spawn(command, args, { cwd, env, stdio: ['pipe', 'pipe', program.keepsStderr ? 'pipe' : 'inherit'] });
    const giveUp = (reason: string): void => {
      if (child.pid !== undefined && child.exitCode === null && child.signalCode === null) killTree(child.pid);
      for (const stream of child.stdio) stream?.destroy();
      reject(new UserError(`cannot run ${command} on the controller: ${reason}`));
    };
    const [stdout, stderr] = [collect(child.stdout, giveUp), collect(child.stderr, giveUp)];
    signal.addEventListener('abort', () => giveUp('cancelled'));
    child.on('error', (error) => giveUp(error.message));
    child.on('close', (code, killedBy) => {
      resolve({ status: code ?? String(killedBy), stdout: stdout(), stderr: stderr().toString() });
    });
    // It need not read its input.
    child.stdin?.on('error', ignore).end(program.input);
  });
}

function collect(stream: Readable | null, giveUp: (reason: string) => void): () => Buffer {
  const chunks: Buffer[] = [];
  let size = 0;
  stream?.on('data', (chunk: Buffer) => {
    chunks.push(chunk);
    if ((size += chunk.length) > LIMITS.outputBytes) giveUp(`it prints more than ${LIMITS.outputBytes} bytes`);
  });
  return () => Buffer.concat(chunks);
}

function ignore(): void {}
