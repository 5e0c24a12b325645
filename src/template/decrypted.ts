import type { TemplateServices } from './contract.js';

// A string carries no mark of where it came from, so the test `vault_encrypted` goes by its text.
// A task may have services of its own, but it shares the run's loader.
const textsByRun = new WeakMap<TemplateServices['loadData'], Set<string>>();

export function noteDecrypted({ loadData }: TemplateServices, text: string): void {
  textsByRun.set(loadData, (textsByRun.get(loadData) ?? new Set<string>()).add(text));
}

export function wasDecrypted({ loadData }: TemplateServices, value: unknown): boolean {
  return typeof value === 'string' && (textsByRun.get(loadData)?.has(value) ?? false);
}
