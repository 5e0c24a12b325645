import { matchingNames, splitSubscript } from './pattern-terms.js';

export interface PatternScope {
  readonly hosts: ReadonlyMap<string, unknown>;
  readonly groups: ReadonlyMap<string, unknown>;
  hostsOf(group: string): readonly string[];
  /** The host that `name` stands for, if it is one of the controller's names. */
  localhost(name: string): string | undefined;
  onMismatch(term: string): void;
}

/** Wherever they are written, plain terms count first, then those with `&`, then those with `!`. */
export function matchTerms(terms: readonly string[], scope: PatternScope): string[] {
  const plain = terms.filter((term) => !/^[&!]/.test(term));
  const marked = (mark: string): string[] => terms.filter((term) => term.startsWith(mark)).map((term) => term.slice(1));
  const chosen = new Set<string>();
  for (const term of plain.length > 0 ? plain : ['all']) {
    for (const host of scope.hosts.has(term) ? [term] : matchTerm(term, scope)) chosen.add(host);
  }
  for (const term of marked('&')) {
    const kept = new Set(matchTerm(term, scope));
    for (const host of chosen) if (!kept.has(host)) chosen.delete(host);
  }
  for (const term of marked('!')) for (const host of matchTerm(term, scope)) chosen.delete(host);
  return [...chosen];
}

function matchTerm(term: string, scope: PatternScope): readonly string[] {
  const { name, pick } = splitSubscript(term);
  const groups = matchingNames(name, scope.groups);
  const mayNameHosts = groups.length === 0 || /^~|[.?*[]/.test(name);
  const hosts = groups
    .flatMap((group) => scope.hostsOf(group))
    .concat(mayNameHosts ? matchingNames(name, scope.hosts) : []);
  if (hosts.length > 0) return pick(hosts);
  const localhost = scope.localhost(name);
  if (localhost !== undefined) return pick([localhost]);
  if (groups.length === 0) scope.onMismatch(name);
  return [];
}
