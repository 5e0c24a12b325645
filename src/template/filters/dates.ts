import { UserError } from '../../errors/user-error.js';
import { requireText, type Arguments } from '../../values/arguments.js';
import { PyDateTime } from '../../values/dates.js';
import { localOffsetSeconds, offsetText } from '../../values/dates/calendar.js';
import { strftime } from '../../values/dates/strftime.js';
import { strptime } from '../../values/dates/strptime.js';
import { toText } from '../../values/print.js';
import type { Value } from '../../values/value.js';
import { timeNow } from '../clock.js';
import { floatOf } from './numbers.js';
import type { FilterTable } from './table.js';

export const dateFilters: FilterTable = {
  to_datetime: (input, args) => new PyDateTime(strptime(requireText(input), args.text('format', '%Y-%m-%d %H:%M:%S'))),
  strftime: formatTime,
};

function formatTime(input: Value, args: Arguments): Value {
  const given = args.optional('second') ?? timeNow() / 1000;
  const seconds = floatOf(given);
  if (seconds === undefined) throw new UserError(`Invalid value for epoch value (${toText(given)})`);
  const [millis, isUtc] = [Math.floor(seconds) * 1000, args.flag('utc')];
  const offsetSeconds = isUtc ? 0 : localOffsetSeconds(millis);
  const { microsecond: _, ...fields } = PyDateTime.at(millis, isUtc ? 'utc' : 'local').fields;
  return strftime(requireText(input), { ...fields, offsetSeconds }, () => (isUtc ? 'GMT' : zoneName(millis)));
}

/** ICU has a zone's abbreviation only in the languages of the places that use it. */
function zoneName(millis: number): string {
  const names = ['en-US', 'en-GB', 'en-AU', 'en-IN', 'en-NZ', 'en-ZA', 'en-CA', 'ja'].map(
    (locale) => new Intl.DateTimeFormat(locale, { timeZoneName: 'short' }).formatToParts(millis).at(-1)?.value ?? '',
  );
  return names.find((name) => /^[A-Z]+$/.test(name)) ?? offsetText(localOffsetSeconds(millis), '').replace(/00$/, '');
}
