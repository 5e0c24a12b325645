import { Readable, type Writable } from 'node:stream';
import { UserError } from '../../errors/user-error.js';
import type { CommandOptions, CommandResult } from '../access.js';
import { printfFormat, quote, Script, type Command } from '../script.js';

export type Environment = Readonly<Record<string, string>>;
export type OutputListener = (stream: 'stdout' | 'stderr', bytes: Buffer) => void;

/** One command as the shell is sent it. */
export interface Request {
  readonly text: string;
  /** Input that is sent in pieces, as the shell asks for them. */
  readonly feed: Readable | undefined;
  readonly sink: Writable | undefined;
  readonly onOutput: OutputListener | undefined;
  /** Told at once, while the requests behind this one still run. */
  readonly onAnswer?: (result: CommandResult) => void;
}

/** Sends requests in one write. */
export type Send = (requests: readonly Request[]) => Promise<CommandResult[]>;

/** What the shell removes when it ends. It does not end of its own accord while a temporary path exists. */
interface Leftovers extends Pick<CommandOptions, 'temporary'> {
  readonly upload?: string;
}

export interface RequestContext {
  readonly kind: 'query' | 'run';
  /** The task's `environment`. */
  readonly environment?: Environment | undefined;
  readonly onOutput?: OutputListener | undefined;
}

// bash reads its script a byte at a time, so past this size the round trips of feeding cost less.
export const INLINE_INPUT_BYTES = 64 * 1024;
// Linux allows 128 KiB in one environment variable.
const VARIABLE_BYTES = 120 * 1024;
const CLOSE_OURS = '3<&- 6>&- 7<&- 8>&-';

/** Starts no process: it only shows that the shell still answers. */
export const PING = shellRequest('conn3x_end 0');

/** A request that the shell carries out itself. `body` must call `conn3x_end`. */
export function shellRequest(body: string, options: Leftovers = {}): Request {
  // The braces make a request that is cut short a syntax error, so that no part of it runs.
  return { text: `{ ${leftovers(options)}${body}; }\n`, feed: undefined, sink: undefined, onOutput: undefined };
}

/** The shell runs `aside` itself, with no fork and no notice, so it must set no variable, read no input and not exit. */
export function preceded(aside: Script | undefined, requests: readonly Request[]): readonly Request[] {
  const [first] = requests;
  if (aside === undefined || first === undefined) return requests;
  return requests.with(0, { ...first, text: `{ ${aside.text}; } >/dev/null 2>&1; ${first.text}` });
}

export function resultAt(index: number, results: readonly CommandResult[]): CommandResult {
  const result = results[index];
  if (result === undefined) throw new Error('a request got no result');
  return result;
}

/** Runs a script in the current subshell, with the task's environment. It keeps descriptor 9. */
export function inlineStart(script: Script, options: CommandOptions, context: RequestContext): Script {
  return new Script(`exec ${CLOSE_OURS}; ${setUp(options, context)}eval ${quote(script.text)}`);
}

export function buildRequest(command: Command, options: CommandOptions & Leftovers, context: RequestContext): Request {
  const isolated = context.kind === 'run' && !options.leavesNothing;
  const input = inputOf(options.stdin);
  const feed = input instanceof Readable ? input : undefined;
  // A fed command stays in the shell's process group, where the feeder can end it if the link drops.
  const start = startOf(command, { detached: isolated && !feed, cleansUp: context.kind === 'run' });
  const outputs = isolated ? '>&4 2>&5 4>&- 5>&- ' : '';
  const subshell = `(exec ${outputs}${CLOSE_OURS} 9<&-; ${setUp(options, context)}${start})`;
  const call = withInput(subshell, input);
  const body = isolated ? `conn3x_command() { ${call}; }; conn3x_isolate` : `${call}; conn3x_end $?`;
  const { text } = shellRequest(body, options);
  const onOutput = options.usersCommand && !options.unheard ? context.onOutput : undefined;
  return { text, feed, sink: options.stdout, onOutput };
}

function inputOf(stdin: CommandOptions['stdin'] = ''): Buffer | Readable {
  const input = typeof stdin === 'string' ? Buffer.from(stdin) : stdin;
  return Buffer.isBuffer(input) && input.length > INLINE_INPUT_BYTES ? Readable.from([input]) : input;
}

function withInput(subshell: string, input: Buffer | Readable): string {
  if (input instanceof Readable) return `conn3x_feed 2>/dev/null | { ${subshell}; conn3x_drain $?; }`;
  return input.length === 0 ? `${subshell} </dev/null` : `printf ${printfFormat(input)} 2>/dev/null | ${subshell}`;
}

function setUp({ cwd, environment, usersCommand }: CommandOptions, context: RequestContext): string {
  const variables = Object.entries({ ...context.environment, ...(!usersCommand && { LC_ALL: 'C' }), ...environment });
  // Without the dot, `cd` would search CDPATH, and read "-" as the previous folder.
  const enter = cwd === undefined ? '' : `cd -P ${quote(cwd.startsWith('/') ? cwd : `./${cwd}`)} || exit 125; `;
  return (
    enter +
    (usersCommand ? 'conn3x_as_user; ' : '') +
    (variables.length === 0 ? '' : `export ${variables.map(assignment).join(' ')}; `)
  );
}

function assignment([name, value]: [string, string]): string {
  if (!/^[A-Za-z_]\w*$/.test(name)) throw new UserError(`"${name}" cannot be the name of an environment variable`);
  return `${name}=${quote(value)}`;
}

function startOf(command: Command, { detached, cleansUp }: { detached: boolean; cleansUp: boolean }): string {
  if (!(command instanceof Script)) return `exec ${detached ? '$conn3x_setsid ' : ''}${programWords(command)}`;
  // dash runs a script's EXIT trap after a signal only if the signal is trapped too.
  const script = (cleansUp ? "trap 'exit 141' PIPE; trap 'exit 143' TERM; " : '') + command.text;
  if (!detached || Buffer.byteLength(script) > VARIABLE_BYTES) return `eval ${quote(script)}`;
  // The script may hold secrets, so it does not go through argv.
  const variable = `conn3x_script="unset conn3x_script; conn3x_token=$conn3x_token; "${quote(script)}`;
  return `${variable}; export conn3x_script; exec $conn3x_setsid /bin/sh -c 'eval "$conn3x_script"'`;
}

function programWords(words: readonly string[]): string {
  const [program = ''] = words;
  // `exec` and `setsid` would take it as an option of their own.
  if (program === '' || program.startsWith('-')) throw new UserError(`"${program}" is not the name of a program`);
  return words.map(quote).join(' ');
}

function leftovers({ temporary = [], upload }: Leftovers): string {
  const word = (path: string): string => quote(` ${quote(path)}`);
  const paths = temporary.map((path) => `conn3x_temporary=$conn3x_temporary${word(path)}; `).join('');
  if (upload === undefined) return paths;
  return `${paths}case $conn3x_uploads in *${word(upload)}*) ;; *) conn3x_uploads=$conn3x_uploads${word(upload)} ;; esac; `;
}
