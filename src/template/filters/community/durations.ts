import { UserError } from '../../../errors/user-error.js';
import { requireText, type Arguments } from '../../../values/arguments.js';
import { operate } from '../../../values/arithmetic.js';
import { parseInteger } from '../../../values/number-text.js';
import type { Value } from '../../../values/value.js';
import { inCollection, withAliases } from '../../plugin-table.js';
import { roundFloat } from '../numbers.js';
import type { FilterBody, FilterTable } from '../table.js';

const DAY = 86_400_000n;

export const durationFilters: FilterTable = inCollection<FilterBody>('community.general', {
  to_time_unit: (input, args) => convert(input, args.text('unit', 'ms'), args),
  ...Object.fromEntries(
    ['milliseconds', 'seconds', 'minutes', 'hours', 'days', 'weeks', 'months', 'years'].map(
      (unit): [string, FilterBody] => [`to_${unit}`, (input, args) => convert(input, unit, args)],
    ),
  ),
});

/** Reads text such as `1h 30m`. */
function convert(input: Value, unit: string, args: Arguments): Value {
  const lengths = unitLengths(args);
  const lengthOf = (name: string): Value => {
    const length = lengths.get(name) ?? lengths.get(name.replace(/s$/, ''));
    if (length === undefined) throw new UserError(`'${name}' is not a unit of time`);
    return length;
  };
  const total = (requireText(input).match(/\S+/g) ?? []).reduce((sum: Value, term) => {
    const [, digits = '', name = ''] = /^(-?\d+)(.*)$/.exec(term) ?? [];
    const count = parseInteger(digits);
    if (count === undefined) throw new UserError(`'${term}' is not a whole number with a unit of time`);
    return operate('+', sum, operate('*', count, lengthOf(name)));
  }, 0n);
  return roundFloat(Number(operate('/', total, lengthOf(unit))), 12);
}

function unitLengths(args: Arguments): ReadonlyMap<string, Value> {
  const lengths = withAliases<Value>({
    'ms msec msecond millisecond': 1n,
    's sec second': 1000n,
    'm min minute': 60_000n,
    'h hour': 3_600_000n,
    'd day': DAY,
    'w week': 7n * DAY,
    'mo month': operate('*', args.value('month', 30n), DAY),
    'y year': operate('*', args.value('year', 365n), DAY),
  });
  return new Map(Object.entries(lengths));
}
