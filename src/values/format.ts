import { UserError } from '../errors/user-error.js';
import { dictGet } from './dict-keys.js';
import { characterOf, formatInteger, formatNumber, formatText, formatValue, type FormatSpec } from './format-spec.js';
import { lengthOf } from './iterate.js';
import { asInteger, asNumber, toFloat, truncate } from './numbers.js';
import { codeEscape, repr, toText, typeName } from './print.js';
import { Undefined } from './undefined.js';
import { PyObject, Tuple, type Value } from './value.js';

const CONVERSION = /%(?:\(([^)]*)\))?([-+ #0]*)(\*|\d*)(?:\.(\*|\d*))?[hlL]?(.?)/gs;

/** Python's `template % operand`: a tuple gives several values, and a dict gives them by name. */
export function percentFormat(template: string, operand: Value): string {
  const waiting = operand instanceof Tuple ? [...operand] : [operand];
  const next = (): Value => required(waiting.shift(), 'not enough arguments for format string');
  const size = (text: string): number => (text === '*' ? Number(integerFor('*', next())) : Number(text));
  const text = template.replace(
    CONVERSION,
    (whole, key: string | undefined, flags: string, width: string, precision: string | undefined, type: string) => {
      if (whole === '%%') return '%';
      const spec = percentSpec(flags, size(width), precision === undefined ? undefined : size(precision), type);
      if (key === undefined) return convert(next(), spec);
      if (!(operand instanceof Map)) throw new UserError('format requires a mapping');
      waiting.length = 0;
      return convert(required(operand.get(key), `the format needs the key '${key}'`), spec);
    },
  );
  if (operand instanceof Undefined) operand.fail();
  // Python takes anything that can be indexed, other than a tuple or a string, for a mapping that need not be used.
  const mapping = operand instanceof Map || (Array.isArray(operand) && !(operand instanceof Tuple));
  if (waiting.length > 0 && !mapping) throw new UserError('not all arguments converted during string formatting');
  return text;
}

function percentSpec(flags: string, width: number, precision: number | undefined, type: string): FormatSpec {
  const left = flags.includes('-') || width < 0;
  const zeros = flags.includes('0') && !left && !'srac'.includes(type);
  const right = zeros ? '=' : '>';
  return {
    fill: zeros ? '0' : ' ',
    align: left ? '<' : right,
    sign: ['+', ' '].find((sign) => flags.includes(sign)) ?? '',
    alternate: flags.includes('#'),
    width: Math.abs(width),
    grouping: '',
    precision: precision === undefined ? undefined : Math.max(0, precision),
    type,
  };
}

function convert(value: Value, spec: FormatSpec): string {
  const { type, precision = 0 } = spec;
  if (value instanceof Undefined) value.fail();
  if (/[sra]/.test(type)) return formatText(asText(value, type), spec);
  if (/[diu]/.test(type)) return formatInteger(truncate(numberFor(type, value)), { ...spec, type: 'd' }, precision);
  if (/[oxX]/.test(type)) return formatInteger(integerFor(type, value), spec, precision);
  if (/[efg]/i.test(type)) return formatNumber(toFloat(numberFor(type, value)), spec);
  if (type !== 'c') throw new UserError(type ? `unsupported format character '${type}'` : 'incomplete format');
  const isCharacter = typeof value === 'string' && lengthOf(value) === 1;
  return formatText(isCharacter ? value : characterOf(integerFor(type, value)), { ...spec, precision: undefined });
}

function numberFor(type: string, value: Value): bigint | number {
  return required(asNumber(value), `%${type} format: a number is required, not ${typeName(value)}`);
}

function integerFor(type: string, value: Value): bigint {
  return required(asInteger(value), `%${type} format: an integer is required, not ${typeName(value)}`);
}

function asText(value: Value, conversion: string): string {
  if (conversion === 's') return toText(value);
  return conversion === 'r' ? repr(value) : repr(value).replace(/\P{ASCII}/gu, codeEscape);
}

function required<T>(value: T | undefined, message: string): T {
  if (value === undefined) throw new UserError(message);
  return value;
}

const FIELD =
  /\{\{|\}\}|\{([^{}!:.[]*)((?:\.[^{}!:.[]+|\[[^\]]+\])*)(?:!([sra]))?(?::((?:[^{}]|\{[^{}]*\})*))?\}|[{}]/g;

/** Python's `template.format(*positional, **named)`. */
export function braceFormat(
  template: string,
  positional: readonly Value[],
  named: Pick<ReadonlyMap<string, Value>, 'get'> = new Map(),
): string {
  let automatic = 0;
  let manual = false;
  const argument = (name: string): Value => {
    if (!/^\d*$/.test(name)) return required(named.get(name), `the format needs the argument '${name}'`);
    const index = name === '' ? automatic++ : Number(name);
    manual ||= name !== '';
    if (manual && automatic > 0) throw new UserError('a format cannot mix {} with numbered fields');
    return required(positional[index], `the format needs an argument at index ${index}`);
  };
  const fill = (text: string): string =>
    text.replace(FIELD, (whole, name: string | undefined, path: string, conversion?: string, spec?: string) => {
      if (whole === '{{' || whole === '}}') return whole.slice(1);
      const value = follow(argument(required(name, `single '${whole}' encountered in format string`)), path);
      return formatValue(conversion ? asText(value, conversion) : value, fill(spec ?? ''));
    });
  return fill(template);
}

function follow(start: Value, path: string): Value {
  let value = start;
  for (const [, attribute, index = ''] of path.matchAll(/\.([^.[]+)|\[([^\]]+)\]/g)) {
    const key = attribute ?? (/^\d+$/.test(index) ? BigInt(index) : index);
    value = required(
      partOf(value, key),
      `the format needs the part ${repr(key)} of a value of type '${typeName(value)}'`,
    );
  }
  return value;
}

function partOf(value: Value, key: string | bigint): Value | undefined {
  if (value instanceof Map) return dictGet(value, key);
  if (typeof key === 'string') return value instanceof PyObject ? value.attribute?.(key) : undefined;
  if (typeof value === 'string') return Array.from(value)[Number(key)];
  return Array.isArray(value) ? value[Number(key)] : undefined;
}
