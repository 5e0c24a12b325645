import { UserError } from '../errors/user-error.js';

/** Text for POSIX `sh` that is safe to run: built by the `sh` tag, which quotes whatever is put into it. */
export class Script {
  constructor(readonly text: string) {}
}

/** A program with its arguments, or a script. */
export type Command = readonly string[] | Script;

type Insert = string | number | Script | readonly (string | Script)[];

const unescaped = new WeakMap<TemplateStringsArray, string[]>();

/**
 * Writes a script. A string becomes one word, a list becomes a word for each item, and a script goes in as it is.
 * Backslashes stand as typed; write `\${name}` for the shell's own braces.
 */
export function sh(parts: TemplateStringsArray, ...inserts: readonly Insert[]): Script {
  let literals = unescaped.get(parts);
  if (literals === undefined) unescaped.set(parts, (literals = parts.raw.map((part) => part.replaceAll('\\${', '${'))));
  return new Script(literals.reduce((text, literal, at) => text + insertText(inserts[at - 1] ?? []) + literal));
}

export function scriptOf(command: Command): Script {
  return command instanceof Script ? command : sh`exec ${command}`;
}

/** Scripts one after another. */
export function lines(scripts: readonly Script[]): Script {
  return new Script(scripts.map(({ text }) => text).join('\n'));
}

/** The one place where text is quoted for a shell. */
export function quote(word: string): string {
  if (word.includes('\0')) throw new UserError('a command or a path cannot hold a NUL character');
  return /^[\w@%+:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`;
}

/** A quoted format that makes `printf` print these bytes. A shell cannot hold NUL, nor always text of another locale. */
export function printfFormat(bytes: Buffer): string {
  const octal = (byte: string): string => `\\${byte.charCodeAt(0).toString(8).padStart(3, '0')}`;
  return `'${bytes.toString('latin1').replace(/^-|[%\\']|[^\n\t -~]/g, octal)}'`;
}

function insertText(insert: Insert): string {
  if (insert instanceof Script) return insert.text;
  return typeof insert === 'object' ? insert.map(insertText).join(' ') : quote(String(insert));
}
