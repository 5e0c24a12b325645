import { homedir } from 'node:os';
import { resolve } from 'node:path';
import { unquote } from '../values/unquote.js';

export type Environment = Readonly<Record<string, string | undefined>>;

export interface ReadContext {
  /** What relative paths start from: the folder of `ansible.cfg`, or the working folder. */
  readonly folder: string;
  readonly cwd: string;
  readonly env: Environment;
}

export interface SettingType<T> {
  /** Completes "must be …". */
  readonly description: string;
  /** Gives `undefined` if the text is not of this type. */
  read(text: string, context: ReadContext): T | undefined;
}

const TRUE = /^(y|yes|on|1|true|t)$/i;

/** Ansible takes any word that is not a yes for a no. */
export const boolean: SettingType<boolean> = {
  description: 'true or false',
  read: (text) => TRUE.test(text.trim()),
};

export const integer: SettingType<number> = {
  description: 'a whole number',
  read: (text) => (/^\s*[+-]?\d+(\.0*)?\s*$/.test(text) ? Number(text) : undefined),
};

export const string: SettingType<string> = { description: 'text', read: unquote };

export const list: SettingType<readonly string[]> = {
  description: 'a list with commas',
  read: (text) => split(text, ',').map(unquote),
};

export const path: SettingType<string> = { description: 'a path', read: resolvePath };

export const searchPath: SettingType<readonly string[]> = {
  description: 'paths with colons',
  read: (text, context) => split(text, ':').map((item) => resolvePath(item, context)),
};

export const pathList: SettingType<readonly string[]> = {
  description: 'paths with commas',
  read: (text, context) => split(text, ',').map((item) => resolvePath(item, context)),
};

export function oneOf<const Choice extends string>(...choices: Choice[]): SettingType<Choice> {
  return {
    description: `one of ${choices.join(', ')}`,
    read: (text) => choices.find((choice) => choice === unquote(text)),
  };
}

/** An absolute path, with `~` and the variables that are set expanded. */
export function resolvePath(text: string, { folder, cwd, env }: ReadContext): string {
  const expanded = text
    .replaceAll('{{CWD}}', () => cwd)
    .replace(/\$(?:(\w+)|\{(\w+)\})/g, (whole, bare?: string, braced?: string) => env[bare ?? braced ?? ''] ?? whole)
    .replace(/^~(?=\/|$)/, () => env['HOME'] ?? homedir());
  return resolve(folder, expanded);
}

function split(text: string, separator: string): string[] {
  return text
    .split(separator)
    .map((item) => item.trim())
    .filter((item) => item !== '');
}
