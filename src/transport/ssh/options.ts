import { splitWords } from '../../values/shell-words.js';
import { NeedsSystemSsh } from './request.js';

/** One option of `ssh`, from its command line or a configuration file. */
export interface Option {
  /** As it was written. */
  readonly name: string;
  /** The name in lower case. */
  readonly key: string;
  readonly text: string;
  readonly origin: string;
}

export interface CommandLine {
  readonly options: readonly Option[];
  /** The file given with `-F`. */
  readonly configFile: string | undefined;
}

const ORIGIN = 'the SSH arguments';
const OPTION_OF_FLAG: Readonly<Record<string, string>> = { p: 'Port', l: 'User', i: 'IdentityFile' };
// Compression, logging, terminals, and switching off what the built-in client never does.
const INERT_FLAGS = /^-[CqvtTxak]+$/;

export function parseCommandLine(words: readonly string[]): CommandLine {
  const options: Option[] = [];
  let configFile: string | undefined;
  const rest = [...words];
  for (let word = rest.shift(); word !== undefined; word = rest.shift()) {
    if (INERT_FLAGS.test(word)) continue;
    const [, flag, attached] = /^-([opliF])(.*)$/s.exec(word) ?? [];
    const value = flag && (attached || rest.shift());
    if (!flag || !value) throw new NeedsSystemSsh(`${ORIGIN} have ${word.slice(0, 2)}`);
    if (flag === 'F') configFile = value;
    else options.push(parseOption(flag === 'o' ? value : `${OPTION_OF_FLAG[flag]} "${value}"`, ORIGIN));
  }
  return { options, configFile };
}

/** Reads `Name value` or `Name=value`. */
export function parseOption(line: string, origin: string): Option {
  const [, name, text] = /^\s*(\w+)(?:\s*=\s*|\s+)(\S.*?)\s*$/s.exec(line) ?? [];
  if (name === undefined || text === undefined) throw new NeedsSystemSsh(`an option in ${origin} has no value`);
  return { name, key: name.toLowerCase(), text, origin };
}

export function wordsOf(option: Option): string[] {
  // ssh and a shell split alike, but for escapes, and for a comment's sign within quotes.
  if (/\\|\$['"]|['"].*#.*['"]/.test(option.text)) throw beyondUs(option);
  try {
    return splitWords(option.text.replace(/(^|\s)#.*/s, ''));
  } catch {
    throw beyondUs(option);
  }
}

export function beyondUs({ name, origin }: Option): NeedsSystemSsh {
  return new NeedsSystemSsh(`of ${name} in ${origin}`);
}
