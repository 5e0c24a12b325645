import { UserError } from '../errors/user-error.js';
import { compilePattern, escapePattern } from '../values/regex.js';
import { parseAddress } from './address.js';

/** The terms of a host pattern. Colons part them only if there is no comma, and the whole is not one address. */
export function splitPattern(pattern: string): string[] {
  const terms = pattern.includes(',')
    ? pattern.split(',')
    : parseAddress(pattern)
      ? [pattern]
      : (pattern.match(/(?:[^\s:[\]]+|\[[^\]]{0,1000}\])+/g) ?? []);
  return terms.map((term) => term.trim()).filter((term) => term !== '');
}

/** Takes `[2]`, `[-1]` or `[0:3]` off the end of a term. Both ends of a slice are included. */
export function splitSubscript(term: string): { name: string; pick(hosts: readonly string[]): readonly string[] } {
  const [, name, single, start, end] = /^([^~].*)\[(?:(-?\d+)|(\d+)[:-](\d*))\]$/.exec(term) ?? [];
  if (name === undefined) return { name: term, pick: (hosts) => hosts };
  return {
    name,
    pick(hosts) {
      if (hosts.length === 0) return hosts;
      if (end === '') return hosts.slice(Number(start));
      if (Number(end) > 0) return hosts.slice(Number(start), Number(end) + 1);
      const host = hosts.at(Number(single ?? start));
      if (host === undefined) throw new UserError(`No hosts matched the subscripted pattern '${term}'`);
      return [host];
    },
  };
}

/** The keys of `known` that a name, a wildcard or a `~regex` matches. */
export function matchingNames(term: string, known: ReadonlyMap<string, unknown>): string[] {
  if (!/^~|[*?[]/.test(term)) return known.has(term) ? [term] : [];
  const matches = term.startsWith('~') ? regexTest(term.slice(1), term) : wildcardTest(term);
  return [...known.keys()].filter(matches);
}

function regexTest(source: string, term: string): (name: string) => boolean {
  try {
    const regex = compilePattern(source);
    return (name) => regex.match(name) !== undefined;
  } catch (cause) {
    if (!(cause instanceof UserError)) throw cause;
    throw new UserError(`the host pattern "${term}" is not valid: ${cause.message}`, { cause });
  }
}

/** Python's `fnmatch`. Each piece between stars takes its first place and keeps it, so that time stays linear. */
function wildcardTest(term: string): (name: string) => boolean {
  const pieces = [''];
  for (const [token] of term.matchAll(/\[!?\]?[^\]]*\](?<!\[!?\])|[^]/gu)) {
    if (token === '*') pieces.push('');
    else
      pieces.push(
        pieces.pop() + (token === '?' ? '.' : token.length > 2 ? characterClass(token) : escapePattern(token)),
      );
  }
  const last = pieces.length - 1;
  const parts = pieces.map((piece, index) => (index === 0 ? piece : index < last ? `(?>.*?${piece})` : `.*${piece}`));
  return regexTest(`(?s)${parts.join('')}\\Z`, term);
}

function characterClass(token: string): string {
  const isNegated = token.startsWith('[!');
  const members = Array.from(token.slice(isNegated ? 2 : 1, -1).matchAll(/(.)(?:-(.))?/gsu))
    .map(([, from = '', to = from]) => (from <= to ? `${escapePattern(from)}-${escapePattern(to)}` : ''))
    .join('');
  if (members === '') return isNegated ? '.' : '(?!)';
  return `[${isNegated ? '^' : ''}${members}]`;
}
