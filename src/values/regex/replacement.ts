import { CONTROL_ESCAPES, PatternScanner } from './scanner.js';
import type { ParsedPattern } from './tree.js';

/** Splits a replacement into literal text and the numbers of groups. */
export function parseReplacement(template: string, pattern: ParsedPattern): (string | number)[] {
  const scanner = new PatternScanner(template, 'replacement');
  const parts: (string | number)[] = [];
  while (!scanner.done) {
    const part = scanner.take(/[^\\]+/y)?.[0] ?? readEscape(scanner, pattern);
    if (typeof part === 'number' && part > pattern.groupCount) scanner.fail(`invalid group reference ${part}`);
    parts.push(part);
  }
  return parts;
}

function readEscape(scanner: PatternScanner, { groupNames }: ParsedPattern): string | number {
  const start = scanner.offset++;
  if (scanner.accept('g')) {
    if (!scanner.accept('<')) scanner.fail('missing <');
    const name = scanner.nameUntil('>');
    return /^\d/.test(name) ? Number(name) : (groupNames.get(name) ?? scanner.fail(`unknown group name '${name}'`));
  }
  const octal = scanner.take(/0[0-7]{0,2}|[0-7]{3}/y);
  if (octal) return String.fromCharCode(scanner.octal(octal[0]));
  const number = scanner.take(/\d\d?/y);
  if (number) return Number(number[0]);
  const letter = scanner.next();
  const control = CONTROL_ESCAPES.get(letter);
  if (control !== undefined) return String.fromCharCode(control);
  if (/^[a-z]?$/i.test(letter)) scanner.fail(`bad escape \\${letter}`, start);
  return letter === '\\' ? letter : `\\${letter}`;
}
