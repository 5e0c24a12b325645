import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { requireSpareDescriptors } from './descriptors.js';
import { LinkError, systemFault, type Channel } from './link.js';

export interface ProcessOptions {
  readonly cwd?: string | undefined;
  readonly env?: NodeJS.ProcessEnv | undefined;
  /** The process only carries the streams, as `ssh` does, and is ended with the channel. */
  readonly carrier?: boolean;
}

export class MissingClient extends LinkError {}

/** A process of the controller as a channel. */
export async function openProcess(
  [program = '', ...words]: readonly string[],
  { cwd, env, carrier }: ProcessOptions = {},
): Promise<Channel> {
  requireSpareDescriptors(`start ${program}`);
  // In a session of its own, Ctrl-C at the terminal does not reach it, and running tasks can end.
  const child = spawn(program, words, { cwd, env, detached: true });
  await once(child, 'spawn').catch((error: NodeJS.ErrnoException) => {
    if (error.code === 'ENOENT') throw new MissingClient(`the controller has no program "${program}"`);
    throw systemFault(error, `start ${program}`);
  });
  const { stdin, stdout, stderr } = child;
  // A write to a process that has ended fails; `closed` reports that.
  stdin.on('error', () => undefined);

  const destroy = (): void => {
    for (const stream of [stdin, stdout, stderr]) stream.destroy();
    if (carrier) child.kill();
    child.unref();
  };
  const closed = new Promise<undefined>((resolve) => child.once('close', () => resolve(undefined)));
  // What the process leaves behind may hold its outputs open for good.
  child.once('exit', () => setTimeout(destroy, LAST_OUTPUT_MS).unref());
  return { stdin, stdout, stderr, closed, destroy };
}

const LAST_OUTPUT_MS = 1000;
