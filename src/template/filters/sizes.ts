import { UserError } from '../../errors/user-error.js';
import { wrongType, type Arguments } from '../../values/arguments.js';
import { formatValue } from '../../values/format-spec.js';
import { asNumber, toFloat, truncate } from '../../values/numbers.js';
import { toText, typeName } from '../../values/print.js';
import type { Value } from '../../values/value.js';
import { floatOf, roundFloat } from './numbers.js';
import type { FilterTable } from './table.js';

const LETTERS = [...'BKMGTPEZY'];
const PREFIXES = ['', 'kilo', 'mega', 'giga', 'tera', 'peta', 'exa', 'zetta', 'yotta'];

export const sizeFilters: FilterTable = {
  filesizeformat: fileSize,
  human_readable: humanReadable,
  human_to_bytes: humanToBytes,
};

function fileSize(input: Value, args: Arguments): Value {
  const base = args.flag('binary') ? 1024 : 1000;
  const bytes = floatOf(input);
  if (bytes === undefined) throw wrongType(input, 'the input', 'a number');
  if (bytes < base) return bytes === 1 ? '1 Byte' : `${truncate(bytes)} Bytes`;
  const power = Math.max(
    1,
    LETTERS.findLastIndex((_, at) => bytes >= base ** at),
  );
  const unit = base === 1024 ? `${LETTERS[power]}iB` : `${LETTERS[power]?.replace('K', 'k')}B`;
  return `${formatValue((base * bytes) / base ** (power + 1), '.1f')} ${unit}`;
}

function humanReadable(input: Value, args: Arguments): Value {
  const [inBits, unit] = [args.flag('isbits'), args.optionalText('unit')?.toUpperCase()];
  const number = asNumber(input);
  if (number === undefined)
    throw new UserError(`human_readable() failed on bad input: a number is needed, not ${typeName(input)}`);
  const size = toFloat(number);
  const power = Math.max(
    0,
    LETTERS.findLastIndex((letter, at) => (unit === undefined ? size >= 1024 ** at : letter === unit)),
  );
  const name = power === 0 ? (inBits ? 'bits' : 'Bytes') : `${LETTERS[power]}${inBits ? 'b' : 'B'}`;
  return `${formatValue(size / 1024 ** power, '.2f')} ${name}`;
}

function humanToBytes(input: Value, args: Arguments): Value {
  const [usualUnit, inBits] = [args.optionalText('default_unit'), args.flag('isbits')];
  const [, digits, unit = usualUnit ?? 'B'] = /^(\d*\.?\d+)(?:\s*([a-z]+))?\s*$/i.exec(toText(input)) ?? [];
  if (digits === undefined) throw new UserError(`human_to_bytes() can't interpret following string: ${toText(input)}`);
  const power = LETTERS.indexOf(unit.charAt(0).toUpperCase());
  const [symbol, word] = inBits ? ['b', 'bit'] : ['B', 'byte'];
  const isKnown =
    unit.length === 1 ||
    (power > 0 && unit === LETTERS[power] + symbol) ||
    unit.toLowerCase() === PREFIXES[power] + word;
  if (power < 0 || !isKnown) {
    const reason =
      power < 0 ? `The suffix must be one of ${LETTERS.toReversed().join(', ')}` : 'Value is not a valid string';
    throw new UserError(`human_to_bytes() failed to convert ${toText(input)}. ${reason}`, {
      hint: `write K, K${symbol} or kilo${word}`,
    });
  }
  return truncate(roundFloat(Number(digits) * 1024 ** power, 0));
}
