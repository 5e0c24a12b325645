import { describeFault, UserError } from '../errors/user-error.js';
import { printable } from '../report/printable.js';

/** A command line that cannot be understood. */
export class UsageError extends UserError {
  override readonly exitCode: number = 2;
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

function reportError(error: unknown): number {
  if (error instanceof UserError) {
    process.stderr.write(`[ERROR]: ${printable(describeFault(error))}\n`);
    return error.exitCode;
  }
  const trace = error instanceof Error ? (error.stack ?? error.message) : String(error);
  process.stderr.write(`[ERROR]: This is a bug in Conn3x. Please report it with these lines:\n${printable(trace)}\n`);
  return OUR_BUG;
}

/** Writes to a pipe are asynchronous, and `process.exit` drops those that wait. */
function flushed(stream: NodeJS.WriteStream): Promise<void> | undefined {
  return stream.writableLength > 0 ? new Promise((resolve) => stream.write('', () => resolve())) : undefined;
}
