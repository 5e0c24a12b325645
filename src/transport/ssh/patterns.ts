/** OpenSSH's patterns: `*` and `?` are wildcards, and nothing else is special. */
export function matchesPattern(text: string, pattern: string): boolean {
  if (/^[^*?]*\*$/.test(pattern)) return text.startsWith(pattern.slice(0, -1));
  if (!/[*?]/.test(pattern)) return text === pattern;
  const source = pattern.replace(/[^\w*?]/g, '\\$&').replaceAll('?', '.');
  return new RegExp(`^${source.replace(/\*+/g, '.*')}$`, 's').test(text);
}

/** One pattern must match, and none of those that start with `!`. */
export function matchesPatterns(text: string, patterns: readonly string[]): boolean {
  const matching = patterns.filter((pattern) => matchesPattern(text, pattern.replace(/^!/, '')));
  return matching.length > 0 && !matching.some((pattern) => pattern.startsWith('!'));
}
