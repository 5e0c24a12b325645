import { compilePattern, escapePattern } from './regex.js';

/** Python's `fnmatch`: `*` and `?` match any character, a slash or a first dot too, and nothing escapes. */
export function matchesGlob(text: string, glob: string): boolean {
  const source = glob.replace(/\*+|\[(!?)(\][^\]]*|[^\]]+)\]|./gsu, (token, negated: string, members?: string) => {
    if (members !== undefined) return characterSet(members, negated !== '');
    return token.startsWith('*') ? '.*' : token === '?' ? '.' : escapePattern(token);
  });
  return compilePattern(source, { dotAll: true }).fullMatch(text) !== undefined;
}

/** A range that runs backwards holds nothing. */
function characterSet(members: string, negated: boolean): string {
  const ranges = members.replace(/(.)(?:-(.))?/gsu, (_, low: string, high: string = low) =>
    low > high ? '' : `${escapePattern(low)}-${escapePattern(high)}`,
  );
  if (ranges === '') return negated ? '.' : '(?!)';
  return `[${negated ? '^' : ''}${ranges}]`;
}
