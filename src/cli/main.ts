import { describeFault, UserError } from '../errors/user-error.js';
import { printable } from '../report/printable.js';
import type { Ending } from '../report/reporter.js';
import { traceInSource } from './source-trace.js';

/** A command line that cannot be understood. */
export class UsageError extends UserError {
  override readonly exitCode: number = 2;
}

/** Flags that are understood and make no sense together. Ansible's other commands end so for them. */
export class OptionsError extends UserError {
  override readonly exitCode: number = 5;
}

/** The operator ended the command. */
export class Interrupted extends UserError {
  override readonly exitCode: number = 99;

  constructor() {
    super('User interrupted execution');
  }
}

const OUR_BUG = 250;

/** Runs a command and ends the process: with the code that it gives, or with its error's message and code. */
export async function main(command: () => Promise<number>): Promise<never> {
  // A reader that has gone, as `head` does, must not end the command half-way.
  for (const stream of [process.stdout, process.stderr]) stream.on('error', () => {});
  const crash = new Promise<never>((_, reject) => process.on('uncaughtException', reject));
  const code = await Promise.race([command(), crash]).catch(reportError);
  await Promise.all([flushed(process.stdout), flushed(process.stderr)]);
  process.exit(code);
}

/** For a command that only answers, as to `--help`. Gives its exit code. */
export function print(text: string): number {
  process.stdout.write(text);
  return 0;
}

export function warn(message: string): void {
  process.stderr.write(`[WARNING]: ${printable(message)}\n`);
}

/** The exit code and the message of an error that ends a command. */
export function endingOf(error: unknown): Ending & { readonly error: string } {
  if (error instanceof UserError) return { exitCode: error.exitCode, error: printable(describeFault(error)) };
  const trace = error instanceof Error ? (error.stack ?? error.message) : String(error);
  return {
    exitCode: OUR_BUG,
    error: `This is a bug in Conn3x. Please report it with these lines:\n${printable(traceInSource(trace))}`,
  };
}

function reportError(cause: unknown): number {
  const { exitCode, error } = endingOf(cause);
  process.stderr.write(`[ERROR]: ${error}\n`);
  return exitCode;
}

/** Writes to a pipe are asynchronous, and `process.exit` drops those that wait. */
function flushed(stream: NodeJS.WriteStream): Promise<void> | undefined {
  return stream.writableLength > 0 ? new Promise((resolve) => stream.write('', () => resolve())) : undefined;
}
