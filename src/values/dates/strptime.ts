import { UserError } from '../../errors/user-error.js';
import { checkFields, fieldsOf, MONTHS, wallClock, WEEKDAYS, type ClockFields } from './calendar.js';

const COMPOSITES: Readonly<Record<string, string>> = {
  c: '%a %b %d %H:%M:%S %Y',
  D: '%m/%d/%y',
  x: '%m/%d/%y',
  F: '%Y-%m-%d',
  R: '%H:%M',
  T: '%H:%M:%S',
  X: '%H:%M:%S',
};

const abbreviated = (names: readonly string[]): string => names.map((name) => name.slice(0, 3)).join('|');

const DIRECTIVES: Readonly<Record<string, string>> = {
  a: abbreviated(WEEKDAYS),
  A: WEEKDAYS.join('|'),
  b: abbreviated(MONTHS),
  B: MONTHS.join('|'),
  d: '3[01]|[12]\\d|[0 ]?[1-9]',
  f: '\\d{1,6}',
  H: '2[0-3]|[01]?\\d',
  I: '1[0-2]|0?[1-9]',
  j: '36[0-6]|3[0-5]\\d|[0-2]?\\d?\\d',
  m: '1[0-2]|0?[1-9]',
  M: '[0-5]?\\d',
  p: 'am|pm',
  S: '6[01]|[0-5]?\\d',
  w: '[0-6]',
  y: '\\d\\d',
  Y: '\\d{4}',
  z: '[-+]\\d\\d:?[0-5]\\d(?::?[0-5]\\d)?|Z',
  Z: 'utc|gmt',
};

/** Python's `strptime`, in the C locale. */
export function strptime(text: string, format: string): ClockFields {
  const letters: string[] = [];
  const found = new RegExp(`^${patternOf(format, letters)}$`, 'i').exec(text);
  if (!found) throw new UserError(`time data '${text}' does not match format '${format}'`);
  const fields = fieldsFrom(new Map(letters.map((letter, index) => [letter, found[index + 1] ?? ''])));
  checkFields(fields);
  return fields;
}

function patternOf(format: string, letters: string[]): string {
  return format.replace(/%(.?)|\s+|[\\^$.*+?()[\]{}|]/gs, (token, letter?: string) => {
    if (letter === undefined) return token.trim() === '' ? '\\s+' : `\\${token}`;
    if (letter === '%') return letter;
    const [composite, directive] = [COMPOSITES[letter], DIRECTIVES[letter]];
    if (composite) return patternOf(composite, letters);
    if (!directive) throw new UserError(`'${letter}' is a bad directive in format '${format}'`);
    letters.push(letter);
    return `(${directive})`;
  });
}

function fieldsFrom(read: ReadonlyMap<string, string>): ClockFields {
  const number = (letter: string): number | undefined => (read.has(letter) ? Number(read.get(letter)) : undefined);
  const [shortYear, clockHour, ordinal] = [number('y'), number('I'), number('j')];
  const year = number('Y') ?? (shortYear === undefined ? 1900 : shortYear + (shortYear < 69 ? 2000 : 1900));
  const date = { year, month: number('m') ?? monthNamed(read.get('b') ?? read.get('B')), day: number('d') ?? 1 };
  const afternoon = read.get('p')?.toLowerCase() === 'pm' ? 12 : 0;
  return {
    ...(ordinal === undefined ? date : fieldsOf(wallClock({ year, month: 1, day: ordinal }))),
    hour: number('H') ?? (clockHour === undefined ? 0 : (clockHour % 12) + afternoon),
    minute: number('M') ?? 0,
    second: number('S') ?? 0,
    microsecond: Number(read.get('f')?.padEnd(6, '0') ?? 0),
    offsetSeconds: offsetIn(read.get('z')),
  };
}

function monthNamed(name = 'january'): number {
  return MONTHS.findIndex((month) => month.toLowerCase().startsWith(name.toLowerCase())) + 1;
}

function offsetIn(text: string | undefined): number | undefined {
  if (text === undefined) return undefined;
  const [hours = 0, minutes = 0, seconds = 0] = Array.from(text.matchAll(/\d\d/g), Number);
  return (text.startsWith('-') ? -1 : 1) * (hours * 3600 + minutes * 60 + seconds) || 0;
}
