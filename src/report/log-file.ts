import { appendFileSync, openSync } from 'node:fs';
import { stripVTControlCharacters } from 'node:util';
import { onFile } from '../disk/file-error.js';
import { UserError } from '../errors/user-error.js';
import { operatorName } from './operator.js';
import { oneLine } from './printable.js';
import type { Printer } from './reporter.js';
import type { SecretMask } from './secrets/mask.js';

/** The log holds diffs and results. */
const OWNER_ONLY = 0o600;

/**
 * `log_path`: appends all that is printed to a file, in Ansible's form. Every line gets the time and the process,
 * so none that a host printed can pass for one of ours. As in Ansible, a log that cannot be written stops nothing.
 */
export function withLog(screen: Printer, path: string, mask: SecretMask | undefined): Printer {
  const origin = `p=${process.pid} u=${oneLine(operatorName())} n=ansible`;
  let descriptor: number | undefined;
  let isBroken = false;
  const log = (text: string): void => {
    if (isBroken) return;
    const plain = stripVTControlCharacters(text);
    const start = `${localTime(new Date())} ${origin} ${levelOf(plain)}| `;
    const lines = (mask?.text(plain) ?? plain).split('\n').filter((line) => line !== '');
    try {
      onFile('write the log', path, () => {
        descriptor ??= openSync(path, 'a', OWNER_ONLY);
        appendFileSync(descriptor, lines.map((line) => `${start}${line}\n`).join(''));
      });
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      isBroken = true;
      screen.err(`[WARNING]: ${oneLine(error.message)}\n`);
    }
  };
  log('');
  return {
    out(text) {
      screen.out(text);
      log(text);
    },
    err(text) {
      screen.err(text);
      log(text);
    },
  };
}

function levelOf(text: string): string {
  if (text.startsWith('[WARNING]')) return 'WARNING';
  return /^(\[ERROR\]|fatal: |failed: )/.test(text) ? 'ERROR' : 'INFO';
}

/** `2026-03-01 14:05:09,120`, as Python's logging writes it. */
function localTime(now: Date): string {
  const shifted = new Date(now.getTime() - now.getTimezoneOffset() * 60_000);
  return shifted.toISOString().replace('T', ' ').replace('.', ',').replace('Z', '');
}
