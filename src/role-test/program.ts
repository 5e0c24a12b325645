import { spawn } from 'node:child_process';
import { text } from 'node:stream/consumers';

export interface Finished {
  /** `undefined` if there is no such program. */
  readonly code: number | undefined;
  readonly stdout: string;
  readonly stderr: string;
}

export interface ProgramOptions {
  readonly input?: string | undefined;
  readonly cwd?: string;
  readonly environment?: Readonly<Record<string, string>>;
  /** Kills the program. Its reason is thrown. */
  readonly signal?: AbortSignal | undefined;
}

const KILLED = 137;

/** Runs a program on the controller, out of the reach of Ctrl-C: a client cut off half-way can leave a container. */
export async function runProgram(
  [program = '', ...words]: readonly string[],
  options: ProgramOptions = {},
): Promise<Finished> {
  const { input = '', cwd, environment, signal } = options;
  signal?.throwIfAborted();
  const child = spawn(program, words, { cwd, env: { ...process.env, ...environment }, detached: true });
  const kill = (): void => {
    child.kill('SIGKILL');
    // What the program started may hold its outputs open.
    for (const stream of [child.stdout, child.stderr]) stream.destroy();
  };
  signal?.addEventListener('abort', kill);
  const exited = new Promise<number | undefined>((resolve) => {
    child.on('error', () => resolve(undefined)).on('close', (code) => resolve(code ?? KILLED));
  });
  child.stdin.on('error', () => {}).end(input);
  try {
    const [code, stdout, stderr] = await Promise.all([exited, text(child.stdout), text(child.stderr)]);
    return { code, stdout, stderr };
  } catch (error) {
    throw signal?.aborted ? signal.reason : error;
  } finally {
    signal?.removeEventListener('abort', kill);
  }
}

/** The end of what a program said, where the reason for its failure is. */
export function lastWords({ stdout, stderr }: Finished, lines = 1): string {
  const said = (stderr.trim() || stdout.trim())
    .split(/\r?\n/)
    .filter((line) => !/^\s*$|^(See|Run) 'docker /.test(line));
  return said.slice(-lines).join('\n');
}
