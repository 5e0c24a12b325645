import { readFileSync } from 'node:fs';
import { LIMITS } from '../../src/errors/limits.js';
import { table } from './markdown.js';

const MEBI = 2 ** 20;

/** Each limit is described by its comment. */
export function limitsTable(): string {
  const source = readFileSync(new URL('../../src/errors/limits.ts', import.meta.url), 'utf8');
  const rows = Object.entries(LIMITS).map(([name, most]) => {
    const subject = new RegExp(`/\\*\\* (.*)\\. \\*/\\n +${name}:`).exec(source)?.[1];
    if (subject === undefined) throw new Error(`the limit ${name} needs a comment of one line`);
    return [subject, most % MEBI === 0 ? `${most / MEBI} Mi` : most.toLocaleString('en-US')];
  });
  return table(['What', 'At most'], rows);
}
