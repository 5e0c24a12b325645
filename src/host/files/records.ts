import { Script, sh } from '../script.js';

/**
 * What the file scripts print: `key=value` records, each ended by NUL, which no file name can hold. A record
 * named `content` comes last and runs to the end, so that it may hold any bytes.
 */
export interface Records {
  readonly fields: ReadonlyMap<string, string>;
  readonly content: Buffer | undefined;
}

/** Prints a record whose value is a word of the shell. */
export function record(key: string, word: Script | string = ''): Script {
  return sh`printf '%s=%s\0' ${key} ${word}`;
}

/** Prints a record whose value is what a command prints, without the process that `$(…)` costs. */
export function recordOutput(key: string, command: Script): Script {
  return sh`printf %s= ${key}; ${command}; printf '\0'`;
}

export function recordContent(command: Script): Script {
  return sh`printf content=; ${command}`;
}

export function parseRecords(output: Buffer): Records {
  const fields = new Map<string, string>();
  for (let start = 0; start < output.length;) {
    const equals = output.indexOf('=', start);
    if (equals < 0) break;
    const key = output.toString('latin1', start, equals);
    if (key === 'content') return { fields, content: output.subarray(equals + 1) };
    const end = output.indexOf(0, equals);
    if (end < 0) break;
    fields.set(key, output.toString('utf8', equals + 1, end));
    start = end + 1;
  }
  return { fields, content: undefined };
}

export const NOTHING: Script = new Script('');
