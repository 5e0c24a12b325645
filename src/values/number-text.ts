const PREFIXES: Readonly<Record<string, number>> = { b: 2, o: 8, x: 16 };
const DIGITS = String.raw`\d+(?:_\d+)*`;
const FLOAT = new RegExp(String.raw`^[+-]?(?:${DIGITS}(?:\.(?:${DIGITS})?)?|\.${DIGITS})(?:e[+-]?${DIGITS})?$`, 'i');
/** Python's own bound, which keeps a conversion from taking quadratic time. */
const MOST_DIGITS = 4300;

/** Python's `int(text, base)`, or `undefined` where that fails. A base of 0 is read from the prefix. */
export function parseInteger(text: string, base = 10): bigint | undefined {
  const [, sign, body = ''] = /^([+-]?)(.*)$/.exec(text.trim().toLowerCase()) ?? [];
  const prefixBase = PREFIXES[/^0(.)/.exec(body)?.[1] ?? ''];
  const radix = base === 0 ? (prefixBase ?? 10) : base;
  const digits = radix === prefixBase ? body.replace(/^0._?/, '') : body;
  if (radix < 2 || radix > 36 || digits.length > MOST_DIGITS || !/^[\da-z]+(?:_[\da-z]+)*$/.test(digits))
    return undefined;
  if (base === 0 && /^0[\d_]*[1-9]/.test(body)) return undefined;
  const values = Array.from(digits.replaceAll('_', ''), (digit) => parseInt(digit, radix));
  if (values.some(Number.isNaN)) return undefined;
  const size = values.reduce((sum, digit) => sum * BigInt(radix) + BigInt(digit), 0n);
  return sign === '-' ? -size : size;
}

/** Python's `float(text)`, or `undefined` where that fails. */
export function parseFloatText(text: string): number | undefined {
  const trimmed = text.trim();
  if (/^[+-]?inf(?:inity)?$/i.test(trimmed)) return trimmed.startsWith('-') ? -Infinity : Infinity;
  if (/^[+-]?nan$/i.test(trimmed)) return NaN;
  return FLOAT.test(trimmed) ? Number(trimmed.replaceAll('_', '')) : undefined;
}
