import { spawn } from 'node:child_process';
import { delimiter, resolve } from 'node:path';
import { createInterface } from 'node:readline';
import type { Readable } from 'node:stream';
import { isFile } from '../disk/status.js';
import type { Place } from './request.js';

export interface Finished {
  /** `undefined` if there is no such program. */
  readonly code: number | undefined;
  readonly stdout: string;
  readonly stderr: string;
}

export interface ProgramOptions {
  readonly input?: string | undefined;
  /** On top of the environment of the place. */
  readonly environment?: Readonly<Record<string, string>>;
  /** Gets each line of both outputs as it comes. */
  readonly onLine?: (line: string) => void;
  /** Kills the program. Its reason is thrown. */
  readonly signal?: AbortSignal | undefined;
}

const KILLED = 137;

/** Runs a program on the controller, out of the reach of Ctrl-C: a client cut off half-way can leave a container. */
export async function runProgram(
  [program = '', ...words]: readonly string[],
  { cwd, env }: Place,
  options: ProgramOptions = {},
): Promise<Finished> {
  const { input = '', environment, onLine, signal } = options;
  signal?.throwIfAborted();
  const child = spawn(program, words, { cwd, env: { ...env, ...environment }, detached: true });
  const kill = (): void => {
    killGroup(child.pid);
    // What the program started may hold its outputs open.
    for (const stream of [child.stdout, child.stderr]) stream.destroy();
  };
  signal?.addEventListener('abort', kill);
  const exited = new Promise<number | undefined>((resolve) => {
    child.on('error', () => resolve(undefined)).on('close', (code) => resolve(code ?? KILLED));
  });
  if (onLine)
    for (const stream of [child.stdout, child.stderr])
      createInterface(stream)
        .on('line', onLine)
        .on('error', () => {});
  child.stdin.on('error', () => {}).end(input);
  const [stdout, stderr] = [collect(child.stdout), collect(child.stderr)];
  const code = await exited;
  signal?.removeEventListener('abort', kill);
  signal?.throwIfAborted();
  return { code, stdout: stdout.join(''), stderr: stderr.join('') };
}

function collect(stream: Readable): string[] {
  const chunks: string[] = [];
  stream.setEncoding('utf8').on('data', (chunk: string) => chunks.push(chunk));
  return chunks;
}

function killGroup(leader: number | undefined): void {
  try {
    if (leader !== undefined) process.kill(-leader, 'SIGKILL');
  } catch {
    // It has ended by itself.
  }
}

/** Each program of this name on the `PATH`, in order. */
export function programPaths(name: string, { cwd, env }: Place): string[] {
  return (env['PATH'] ?? '')
    .split(delimiter)
    .map((folder) => resolve(cwd, folder, name))
    .filter(isFile);
}

/** The end of what a program said, where the reason for its failure is. */
export function outputTail({ stdout, stderr }: Finished, lines = 1): string {
  const said = (stderr.trim() || stdout.trim())
    .split(/\r?\n/)
    .filter((line) => !/^\s*$|^(See|Run) 'docker /.test(line));
  return said.slice(-lines).join('\n');
}
