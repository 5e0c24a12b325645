/** The words of a line. */
export function words(line: string): string[] {
  return line.match(/\S+/g) ?? [];
}

/** A whole number of the kernel's, or 0 where it gave none. */
export function count(text: string | undefined): bigint {
  return /^\s*-?\d+\s*$/.test(text ?? '') ? BigInt(text ?? '') : 0n;
}

/** Lines such as `MemTotal: 16 kB`, as pairs. */
export function colonPairs(text: string | undefined): [key: string, value: string][] {
  return [...(text ?? '').matchAll(/^([^:\n]*):(.*)$/gm)].map(([, key = '', value = '']) => [key.trim(), value.trim()]);
}

/** The variables of a file such as os-release. */
export function assignments(text: string | undefined): Map<string, string> {
  const pairs = [...(text ?? '').matchAll(/^[ \t]*(\w+)=(["']?)(.*)\2[ \t]*$/gm)];
  return new Map(pairs.map(([, name = '', , value = '']) => [name, value.replaceAll(/\\(["$`\\])/g, '$1')]));
}
