import { openSync, read } from 'node:fs';
import { createInterface } from 'node:readline';
import { Writable } from 'node:stream';
import { isatty, ReadStream, WriteStream } from 'node:tty';
import { promisify } from 'node:util';
import { printable } from '../report/printable.js';

export interface PromptOptions {
  readonly echo: boolean;
  /** Without a terminal, take a line of stdin for the answer, as Ansible does for passwords and `--step`. */
  readonly orStdin?: boolean;
  /** Withdraws the question. */
  readonly signal?: AbortSignal | undefined;
}

const NEWLINE = 0x0a;

/** Asks the operator. Gives `undefined` if there is no terminal, or the input ends, or Ctrl-C is pressed. */
export async function prompt(question: string, options: PromptOptions): Promise<string | undefined> {
  const interactive = isatty(0);
  if (options.signal?.aborted || (!interactive && !options.orStdin)) return undefined;
  // A password is asked on the terminal even when stdin carries other data.
  const terminal = interactive || !options.echo ? openTerminal() : undefined;
  if (terminal) return askOn(terminal, printable(question), options);
  process.stderr.write(printable(question));
  const answer = await readStdinLine();
  process.stderr.write('\n');
  return answer;
}

interface Terminal {
  readonly input: ReadStream;
  readonly output: WriteStream;
}

function openTerminal(): Terminal | undefined {
  try {
    return { input: new ReadStream(openSync('/dev/tty', 'r')), output: new WriteStream(openSync('/dev/tty', 'w')) };
  } catch {
    return undefined;
  }
}

async function askOn(
  { input, output }: Terminal,
  question: string,
  { echo, signal }: PromptOptions,
): Promise<string | undefined> {
  const muted = new Writable({ write: (_chunk, _encoding, done) => done() });
  // The terminal stops echoing here, before the question shows: a program may answer at once.
  const editor = createInterface({ input, output: echo ? output : muted, terminal: true, historySize: 0, signal });
  if (!echo) output.write(question);
  let interrupted = false;
  const answer = await new Promise<string | undefined>((resolve) => {
    editor.on('close', () => resolve(undefined));
    editor.on('SIGINT', () => {
      interrupted = true;
      resolve(undefined);
    });
    editor.question(echo ? question : '', resolve);
  });
  editor.close();
  if (!echo || answer === undefined) output.write('\n');
  input.destroy();
  output.destroy();
  if (interrupted) await raiseInterrupt();
  return answer;
}

/** In raw mode Ctrl-C is only a key. Its handlers must have run before the caller goes on without an answer. */
function raiseInterrupt(): Promise<void> {
  const handled = process.listenerCount('SIGINT') > 0;
  return new Promise((resolve) => {
    const keepAlive = setTimeout(resolve, 1000);
    if (handled) process.once('SIGINT', () => resolve(clearTimeout(keepAlive)));
    process.kill(process.pid, 'SIGINT');
  });
}

/** Byte by byte, so that the next question finds its own answer. */
async function readStdinLine(): Promise<string | undefined> {
  const bytes: number[] = [];
  const buffer = Buffer.alloc(1);
  for (;;) {
    const { bytesRead } = await promisify(read)(0, buffer, 0, 1, null);
    if (bytesRead === 0 && bytes.length === 0) return undefined;
    if (bytesRead === 0 || buffer[0] === NEWLINE) return Buffer.from(bytes).toString().replace(/\r$/, '');
    bytes.push(buffer.readUInt8());
  }
}
