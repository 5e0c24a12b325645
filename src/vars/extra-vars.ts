import { attemptOr } from '../errors/attempt.js';
import { UserError } from '../errors/user-error.js';
import { isRawDict, type RawDict, type RawValue } from '../values/raw-value.js';
import type { FileLoader } from '../yaml/file-loader.js';
import { parseKeyValues } from '../yaml/key-value.js';

/** Stands in a printed command for a value of `-e`, which may be secret. The command does not run with it. */
export const FILL_IN = 'FILL_IN';

/** The variables of every `-e`, each `@file`, JSON or YAML, or `key=value` words. A later one wins. */
export function readExtraVars(given: readonly string[], files: FileLoader): RawDict[] {
  return given.filter((text) => text !== '').map((text) => readOne(text, files));
}

export function isFileOfVariables(given: string): boolean {
  return given.startsWith('@');
}

/** One `-e` as a printed command has it. */
export function withValuesLeftOut(given: string): string {
  if (isFileOfVariables(given)) return given;
  const position = { file: { path: '-e', text: given, secret: true }, offset: 0 };
  const parsed = /^[[{]/.test(given)
    ? undefined
    : attemptOr(undefined, () => parseKeyValues(given, { commandLine: false, position }));
  const names = Array.from(parsed?.keys() ?? [], String);
  return names.length > 0 && names.every((name) => /^[a-z]\w*$/i.test(name))
    ? names.map((name) => `${name}=${FILL_IN}`).join(' ')
    : FILL_IN;
}

// The text may be a secret, so no error repeats it.
function readOne(text: string, files: FileLoader): RawDict {
  if (text === FILL_IN || text.split(' ').some((word) => word.endsWith(`=${FILL_IN}`))) {
    throw new UserError(`-e still has ${FILL_IN} in place of a value`, {
      hint: 'give the values that the earlier run had',
    });
  }
  if (isFileOfVariables(text)) return requireDict(files.loadData(text.slice(1)), `the file ${text.slice(1)}`);
  if (/^[./]/.test(text)) throw new UserError('a file of extra variables needs "@" before its name');
  if (/^[[{]/.test(text)) return requireDict(files.parseText('-e', text), 'the value of -e');
  const position = { file: files.givenSource('-e', text), offset: 0 };
  return parseKeyValues(text, { commandLine: false, position });
}

function requireDict(value: RawValue, what: string): RawDict {
  if (isRawDict(value)) return value;
  throw new UserError(`${what} must hold a mapping of variables`);
}
