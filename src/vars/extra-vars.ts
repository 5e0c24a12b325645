import { UserError } from '../errors/user-error.js';
import { isRawDict, type RawDict, type RawValue } from '../values/raw-value.js';
import type { FileLoader } from '../yaml/file-loader.js';
import { parseKeyValues } from '../yaml/key-value.js';

/** The variables of every `-e`, each `@file`, JSON or YAML, or `key=value` words. A later one wins. */
export function readExtraVars(given: readonly string[], files: FileLoader): RawDict[] {
  return given.filter((text) => text !== '').map((text) => readOne(text, files));
}

// The text may be a secret, so no error repeats it.
function readOne(text: string, files: FileLoader): RawDict {
  if (text.startsWith('@')) return requireDict(files.loadData(text.slice(1)), `the file ${text.slice(1)}`);
  if (/^[./]/.test(text)) throw new UserError('a file of extra variables needs "@" before its name');
  if (/^[[{]/.test(text)) return requireDict(files.parseText('-e', text), 'the value of -e');
  const position = { file: { path: '-e', text, secret: true }, offset: 0 };
  return parseKeyValues(text, { commandLine: false, position });
}

function requireDict(value: RawValue, what: string): RawDict {
  if (isRawDict(value)) return value;
  throw new UserError(`${what} must hold a mapping of variables`);
}
