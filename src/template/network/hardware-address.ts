/** The twelve hex digits of a MAC address, in any of its usual notations. */
export function macDigits(text: string): string | undefined {
  const groups = text.toLowerCase().split(/[-:.]/);
  const width = 12 / groups.length;
  const shortest = width >= 6 ? width - 1 : 1;
  const valid = groups.every((group) => /^[\da-f]+$/.test(group) && group.length >= shortest && group.length <= width);
  return valid && [2, 4, 6, 12].includes(width)
    ? groups.map((group) => group.padStart(width, '0')).join('')
    : undefined;
}

export function groupDigits(digits: string, width: number): string[] {
  return Array.from({ length: digits.length / width }, (_, at) => digits.slice(at * width, (at + 1) * width));
}
