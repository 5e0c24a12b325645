import { variableUses } from '../template/analysis/variable-uses.js';
import type { Variables } from '../template/contract.js';
import { attemptOr } from '../errors/attempt.js';
import { isRawDict, TemplateText, type RawValue } from '../values/raw-value.js';
import { LazyDict } from '../values/lazy-dict.js';

/** Jinja's and Ansible's own functions, which a template names as it names variables. */
const FUNCTIONS = new Set('cycler dict joiner lookup namespace now omit q query range undef'.split(' '));

/** The variables that the templates in a value name. */
export function usesOf(raw: RawValue): string[] {
  if (raw instanceof TemplateText) {
    return attemptOr([], () => [...variableUses(raw.source, 'template')]).filter((name) => !FUNCTIONS.has(name));
  }
  if (raw instanceof LazyDict) return [];
  return Array.isArray(raw) || isRawDict(raw) ? [...raw.values()].flatMap(usesOf) : [];
}

/** The variables that a variable refers to, directly or through others. */
export function usedBy(name: string, variables: Variables): string[] {
  const names = new Set([name]);
  for (const user of names) for (const used of usesOf(variables.get(user) ?? null)) names.add(used);
  return [...names].slice(1);
}
