import type { Surroundings } from './contract.js';

// A string carries no mark of where it came from, so the test `vault_encrypted` goes by its text.
const textsByRun = new WeakMap<Surroundings, Set<string>>();

export function noteDecrypted(run: Surroundings, text: string): void {
  textsByRun.set(run, (textsByRun.get(run) ?? new Set<string>()).add(text));
}

export function wasDecrypted(run: Surroundings, value: unknown): boolean {
  return typeof value === 'string' && (textsByRun.get(run)?.has(value) ?? false);
}
