import {
  dayOfYear,
  epochSeconds,
  isoWeek,
  MONTHS,
  offsetText,
  wallClock,
  WEEKDAYS,
  type ClockFields,
} from './calendar.js';

/** A number with its usual width and padding. */
type Numeric = readonly [value: number, width: number, padding: '0' | ' '];

const COMPOSITES: Readonly<Record<string, string>> = {
  c: '%a %b %e %H:%M:%S %Y',
  D: '%m/%d/%y',
  x: '%m/%d/%y',
  F: '%Y-%m-%d',
  r: '%I:%M:%S %p',
  R: '%H:%M',
  T: '%H:%M:%S',
  X: '%H:%M:%S',
};

const DIRECTIVES: Readonly<Record<string, (date: Date, fields: ClockFields) => string | Numeric>> = {
  a: (date) => WEEKDAYS[date.getUTCDay()]?.slice(0, 3) ?? '',
  A: (date) => WEEKDAYS[date.getUTCDay()] ?? '',
  b: (date) => MONTHS[date.getUTCMonth()]?.slice(0, 3) ?? '',
  h: (date) => MONTHS[date.getUTCMonth()]?.slice(0, 3) ?? '',
  B: (date) => MONTHS[date.getUTCMonth()] ?? '',
  C: (date) => [Math.floor(date.getUTCFullYear() / 100), 2, '0'],
  d: (date) => [date.getUTCDate(), 2, '0'],
  e: (date) => [date.getUTCDate(), 2, ' '],
  f: (_, { microsecond }) => (microsecond === undefined ? '%f' : [microsecond, 6, '0']),
  g: (date) => [isoWeek(date).year % 100, 2, '0'],
  G: (date) => [isoWeek(date).year, 4, '0'],
  H: (date) => [date.getUTCHours(), 2, '0'],
  I: (date) => [date.getUTCHours() % 12 || 12, 2, '0'],
  j: (date) => [dayOfYear(date) + 1, 3, '0'],
  k: (date) => [date.getUTCHours(), 2, ' '],
  l: (date) => [date.getUTCHours() % 12 || 12, 2, ' '],
  m: (date) => [date.getUTCMonth() + 1, 2, '0'],
  M: (date) => [date.getUTCMinutes(), 2, '0'],
  n: () => '\n',
  p: (date) => (date.getUTCHours() < 12 ? 'AM' : 'PM'),
  P: (date) => (date.getUTCHours() < 12 ? 'am' : 'pm'),
  s: (_, fields) => String(epochSeconds(fields)),
  S: (date) => [date.getUTCSeconds(), 2, '0'],
  t: () => '\t',
  u: (date) => [date.getUTCDay() || 7, 1, '0'],
  U: (date) => [Math.floor((dayOfYear(date) + 7 - date.getUTCDay()) / 7), 2, '0'],
  V: (date) => [isoWeek(date).week, 2, '0'],
  w: (date) => [date.getUTCDay(), 1, '0'],
  W: (date) => [Math.floor((dayOfYear(date) + 8 - (date.getUTCDay() || 7)) / 7), 2, '0'],
  y: (date) => [date.getUTCFullYear() % 100, 2, '0'],
  Y: (date) => [date.getUTCFullYear(), 4, '0'],
  z: (_, { offsetSeconds }) => offsetText(offsetSeconds, ''),
  ':z': (_, { offsetSeconds }) => offsetText(offsetSeconds, ':'),
  '%': () => '%',
};

/** `strftime` as glibc has it in the C locale, with its flags (`%-d`, `%_H`, `%^b`) and widths. */
export function strftime(format: string, fields: ClockFields, zoneName: () => string): string {
  const date = wallClock(fields);
  return format.replace(
    /%([-_0^#]*)(\d{0,3})[EO]?(:z|[a-zA-Z%])/g,
    (whole, flags: string, width: string, letter: string) => {
      const composite = COMPOSITES[letter];
      const special = composite ? strftime(composite, fields, zoneName) : letter === 'Z' ? zoneName() : undefined;
      const field = special ?? DIRECTIVES[letter]?.(date, fields) ?? whole;
      return pad(field, flags, Number(width), letter);
    },
  );
}

function pad(field: string | Numeric, flags: string, width: number, letter: string): string {
  const padFlag = flags.match(/[-_0]/g)?.at(-1);
  if (typeof field === 'string') return changeCase(field, flags, letter).padStart(width, padFlag === '0' ? '0' : ' ');
  const [value, usualWidth, usualPadding] = field;
  if (padFlag === '-') return String(value).padStart(width);
  return String(value).padStart(Math.max(width, usualWidth), padFlag?.replace('_', ' ') ?? usualPadding);
}

function changeCase(text: string, flags: string, letter: string): string {
  if (letter === 'P' || (flags.includes('#') && 'pZ'.includes(letter))) return text.toLowerCase();
  return flags.includes('^') || (flags.includes('#') && 'aAbBh'.includes(letter)) ? text.toUpperCase() : text;
}
