import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { onFile } from '../disk/file-error.js';
import { UserError } from '../errors/user-error.js';
import type { Inventory } from './inventory.js';
import { splitPattern } from './pattern-terms.js';

/**
 * The hosts that `--limit` allows, among which those that tasks add may come to be. A limit that leaves none of an
 * inventory's hosts is an error. So is an empty `@file`, which Ansible takes for every host.
 */
export function limitedHosts(inventory: Inventory, limit: string): Pick<ReadonlySet<string>, 'has'> {
  const { cwd } = inventory.context.settings;
  const terms = splitPattern(limit).flatMap((term) =>
    term.startsWith('@') ? linesOf(resolve(cwd, term.slice(1))) : term,
  );
  const match = (): { version: number; hosts: ReadonlySet<string> } => ({
    version: inventory.version,
    hosts: new Set(terms.length === 0 && limit.includes('@') ? [] : inventory.matchTerms(terms)),
  });
  let known = match();
  const has = (host: string): boolean => {
    if (known.version !== inventory.version) known = match();
    return known.hosts.has(host);
  };
  const hosts = inventory.hostNames();
  if (hosts.length > 0 && !hosts.some(has)) {
    throw new UserError('Specified inventory, host pattern and/or --limit leaves us with no hosts to target.');
  }
  return { has };
}

function linesOf(path: string): string[] {
  const lines = onFile('read the limit file', path, () => readFileSync(path, 'utf8')).split('\n');
  return lines.map((line) => line.trim()).filter((line) => line !== '');
}
