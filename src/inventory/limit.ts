import { readFileSync } from 'node:fs';
import { onFile } from '../errors/file-error.js';
import { UserError } from '../errors/user-error.js';
import type { Inventory } from './inventory.js';
import { splitPattern } from './pattern-terms.js';

/**
 * The hosts that `--limit` allows. A limit that leaves none of an inventory's hosts is an error.
 * So is an empty `@file`, which Ansible takes for every host.
 */
export function limitedHosts(inventory: Inventory, limit: string): ReadonlySet<string> {
  const terms = splitPattern(limit).flatMap((term) => (term.startsWith('@') ? linesOf(term.slice(1)) : term));
  const allowed = new Set(terms.length === 0 && limit.includes('@') ? [] : inventory.matchTerms(terms));
  const hosts = inventory.hostNames();
  if (hosts.length > 0 && !hosts.some((host) => allowed.has(host))) {
    throw new UserError('Specified inventory, host pattern and/or --limit leaves us with no hosts to target.');
  }
  return allowed;
}

function linesOf(path: string): string[] {
  const lines = onFile('read the limit file', path, () => readFileSync(path, 'utf8')).split('\n');
  return lines.map((line) => line.trim()).filter((line) => line !== '');
}
