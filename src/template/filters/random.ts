import { UserError } from '../../errors/user-error.js';
import { requireInteger, type Arguments } from '../../values/arguments.js';
import { isIterable, itemsOf } from '../../values/iterate.js';
import { asInteger } from '../../values/numbers.js';
import { isTruthy } from '../../values/truth.js';
import type { Value } from '../../values/value.js';
import { Random } from '../random/random.js';
import type { FilterTable } from './table.js';

export const randomFilters: FilterTable = { random, shuffle };

function random(input: Value, args: Arguments): Value {
  const [start, step] = [args.optional('start') ?? 0n, args.optional('step') ?? 0n];
  const source = new Random(args.optional('seed'));
  if (isIterable(input)) {
    if (isTruthy(start) || isTruthy(step)) throw new UserError('start and step can only be used with integer values');
    return source.choice(itemsOf(input));
  }
  if (asInteger(input) === undefined) throw new UserError('random can only be used on sequences and integers');
  const [first, end] = [requireInteger(start, "'start'"), requireInteger(input)];
  const stride = requireInteger(step, "'step'") || 1n;
  const count = (end - first + stride + (stride > 0n ? -1n : 1n)) / stride;
  return first + stride * source.below(count);
}

/** Here a false seed, such as 0, is none. */
function shuffle(input: Value, args: Arguments): Value {
  const seed = args.value('seed', null);
  return isIterable(input) ? new Random(isTruthy(seed) ? seed : undefined).shuffled(itemsOf(input)) : input;
}
