import { UserError } from '../../errors/user-error.js';
import { method, requireInteger, withArguments, type Arguments } from '../../values/arguments.js';
import { PyDateTime } from '../../values/dates.js';
import { PyFunction } from '../../values/function.js';
import { toText } from '../../values/print.js';
import { Range } from '../../values/range.js';
import { Undefined } from '../../values/undefined.js';
import type { Value } from '../../values/value.js';
import { timeNow } from '../clock.js';
import { dictFrom, dictOfKeys } from '../methods/dict.js';
import { templateSelf } from './blocks.js';
import { LookupFunction } from './lookup.js';
import type { Frame } from './frame.js';
import { Cycler, joiner, Namespace } from './stateful.js';

class DictType extends PyFunction {
  constructor() {
    super('dict', (call) => withArguments(call, dictFrom));
  }

  override attribute(name: string): Value | undefined {
    return name === 'fromkeys' ? method(name, dictOfKeys) : undefined;
  }
}

export const GLOBAL_FUNCTIONS = [
  new DictType(),
  method('range', range),
  method('namespace', (args) => new Namespace(dictFrom(args))),
  method('cycler', (args) => new Cycler(args.rest())),
  method('joiner', (args) => joiner(args.value('sep', ', '))),
  method('now', now),
  method(
    'undef',
    (args) => new Undefined(toText(args.optional('hint') ?? 'Mandatory variable has not been overridden')),
  ),
  method('lipsum', () => {
    throw new UserError('lipsum() is not supported');
  }),
];

const GLOBALS = new Map<string, (frame: Frame) => Value>([
  ...GLOBAL_FUNCTIONS.map((value) => [value.name, () => value] as const),
  ['omit', ({ page }) => page.rendering.environment.rules.omit],
  ['lookup', ({ page }) => new LookupFunction(page, false)],
  ['query', ({ page }) => new LookupFunction(page, true)],
  ['q', ({ page }) => new LookupFunction(page, true)],
  ['self', ({ page }) => templateSelf(page.family)],
]);

/** What every template knows by name, unless a variable hides it. */
export function globalNamed(name: string, frame: Frame): Value | undefined {
  return GLOBALS.get(name)?.(frame);
}

function range(args: Arguments): Range {
  const bounds = args.rest().map((bound) => requireInteger(bound, 'a bound of a range'));
  const [first, second, step = 1n] = bounds;
  if (first === undefined || bounds.length > 3) throw new UserError('range() takes one to three arguments');
  return second === undefined ? new Range(0n, first, 1n) : new Range(first, second, step);
}

function now(args: Arguments): Value {
  const moment = PyDateTime.at(timeNow(), args.flag('utc') ? 'utc' : 'local');
  const format = args.optionalText('fmt');
  return format ? moment.format(format) : moment;
}
