import type { Surroundings } from './contract.js';

// A string carries no mark of where it came from, so the test `vault_encrypted` goes by its text.
// A task may have surroundings of its own, but it shares the run's loader.
const textsByRun = new WeakMap<Surroundings['loadData'], Set<string>>();

export function noteDecrypted({ loadData }: Surroundings, text: string): void {
  textsByRun.set(loadData, (textsByRun.get(loadData) ?? new Set<string>()).add(text));
}

export function wasDecrypted({ loadData }: Surroundings, value: unknown): boolean {
  return typeof value === 'string' && (textsByRun.get(loadData)?.has(value) ?? false);
}
