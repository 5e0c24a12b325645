import { UserError } from '../../errors/user-error.js';

/** What a clock on the wall shows. Months and days count from 1. */
export interface ClockFields {
  readonly year: number;
  readonly month: number;
  readonly day: number;
  readonly hour?: number | undefined;
  readonly minute?: number | undefined;
  readonly second?: number | undefined;
  readonly microsecond?: number | undefined;
  /** East of UTC. Without it, the time is naive. */
  readonly offsetSeconds?: number | undefined;
}

export const MICROS_PER_SECOND = 1_000_000n;
export const MICROS_PER_DAY = 86_400n * MICROS_PER_SECOND;
const MILLIS_PER_DAY = 86_400_000;

export const WEEKDAYS = 'Sunday Monday Tuesday Wednesday Thursday Friday Saturday'.split(' ');
export const MONTHS = 'January February March April May June July August September October November December'.split(
  ' ',
);

/** A `Date` whose UTC fields are these, to the second. Fields out of range carry over. */
export function wallClock({ year, month, day, hour = 0, minute = 0, second = 0 }: ClockFields): Date {
  const date = new Date(0);
  // `Date.UTC` would take the years 0 to 99 for 1900 to 1999.
  date.setUTCFullYear(year, month - 1, day);
  date.setUTCHours(hour, minute, second);
  return date;
}

export function fieldsOf(date: Date): Record<Exclude<keyof ClockFields, 'microsecond' | 'offsetSeconds'>, number> {
  return {
    year: date.getUTCFullYear(),
    month: date.getUTCMonth() + 1,
    day: date.getUTCDate(),
    hour: date.getUTCHours(),
    minute: date.getUTCMinutes(),
    second: date.getUTCSeconds(),
  };
}

export function checkFields(fields: ClockFields): void {
  const { year, month, day, hour = 0, minute = 0, second = 0, microsecond = 0 } = fields;
  const lastDay = wallClock({ year, month: month + 1, day: 0 }).getUTCDate();
  const ranges: [name: string, value: number, low: number, high: number][] = [
    ['year', year, 1, 9999],
    ['month', month, 1, 12],
    ['day', day, 1, lastDay],
    ['hour', hour, 0, 23],
    ['minute', minute, 0, 59],
    ['second', second, 0, 59],
    ['microsecond', microsecond, 0, 999_999],
  ];
  for (const [name, value, low, high] of ranges) {
    if (!(value >= low && value <= high)) throw new UserError(`${name} must be in ${low}..${high}, not ${value}`);
  }
}

/** Counts from 0. */
export function dayOfYear(date: Date): number {
  const newYear = wallClock({ year: date.getUTCFullYear(), month: 1, day: 1 });
  return Math.floor((date.getTime() - newYear.getTime()) / MILLIS_PER_DAY);
}

/** An ISO week belongs to the year of its Thursday. */
export function isoWeek(date: Date): { year: number; week: number; weekday: number } {
  const weekday = date.getUTCDay() || 7;
  const thursday = new Date(date.getTime() + (4 - weekday) * MILLIS_PER_DAY);
  return { year: thursday.getUTCFullYear(), week: Math.floor(dayOfYear(thursday) / 7) + 1, weekday };
}

/** Seconds since the epoch. A naive time is local. */
export function epochSeconds(fields: ClockFields): number {
  const wall = wallClock(fields);
  if (fields.offsetSeconds !== undefined) return wall.getTime() / 1000 - fields.offsetSeconds;
  return new Date(wall.toISOString().slice(0, -1)).getTime() / 1000;
}

export function localOffsetSeconds(epochMillis: number): number {
  return Math.round(-60 * new Date(epochMillis).getTimezoneOffset()) || 0;
}

export function floorDivide(a: bigint, b: bigint): bigint {
  return (a - (((a % b) + b) % b)) / b;
}

export function twoDigits(number: number): string {
  return String(number).padStart(2, '0');
}

/** `+0130`, or `+01:30` with a separator. */
export function offsetText(offsetSeconds: number | undefined, separator: string): string {
  if (offsetSeconds === undefined) return '';
  const size = Math.abs(offsetSeconds);
  const parts = [Math.floor(size / 3600), Math.floor(size / 60) % 60, ...(size % 60 ? [size % 60] : [])];
  return (offsetSeconds < 0 ? '-' : '+') + parts.map(twoDigits).join(separator);
}
