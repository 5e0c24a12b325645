import { PyObject, Tuple, type Value } from './value.js';
import { Walk } from './walk.js';

/** Python's `str`. */
export function toText(value: Value): string {
  if (typeof value === 'string') return value;
  return value instanceof PyObject ? value.text() : repr(value);
}

/** Python's `repr`. */
export function repr(value: Value): string {
  return reprAt(value, 0, new Walk());
}

/** Python's `type(value).__name__`. */
export function typeName(value: Value): string {
  if (value === null) return 'NoneType';
  if (typeof value === 'string') return 'str';
  if (typeof value === 'bigint') return 'int';
  if (typeof value === 'number') return 'float';
  if (typeof value === 'boolean') return 'bool';
  if (value instanceof PyObject) return value.typeName;
  if (value instanceof Map) return 'dict';
  return value instanceof Tuple ? 'tuple' : 'list';
}

function reprAt(value: Value, depth: number, walk: Walk): string {
  if (value === null) return 'None';
  if (typeof value === 'string') return walk.written(quoted(value));
  if (typeof value === 'bigint') return value.toString();
  if (typeof value === 'number') return floatText(value);
  if (typeof value === 'boolean') return value ? 'True' : 'False';
  if (value instanceof PyObject) return value.repr();
  walk.enter(value, depth);
  if (value instanceof Map) {
    return `{${Array.from(value, ([key, item]) => `${repr(key)}: ${reprAt(item, depth + 1, walk)}`).join(', ')}}`;
  }
  const items = Array.from(value, (item) => reprAt(item, depth + 1, walk)).join(', ');
  if (!(value instanceof Tuple)) return `[${items}]`;
  return value.length === 1 ? `(${items},)` : `(${items})`;
}

function floatText(value: number): string {
  if (Number.isNaN(value)) return 'nan';
  if (!Number.isFinite(value)) return value > 0 ? 'inf' : '-inf';
  if (value === 0) return Object.is(value, -0) ? '-0.0' : '0.0';
  const size = Math.abs(value);
  if (size >= 1e16 || size < 1e-4) return value.toExponential().replace(/(?<=e[+-])\d$/, '0$&');
  return Number.isInteger(value) ? `${value}.0` : String(value);
}

const ESCAPES: Readonly<Record<string, string>> = { '\\': '\\\\', '\n': '\\n', '\r': '\\r', '\t': '\\t' };

function quoted(text: string): string {
  const quote = text.includes("'") && !text.includes('"') ? '"' : "'";
  const escaped = text.replace(/\\|(?! )[\p{C}\p{Z}]/gu, (character) => ESCAPES[character] ?? codeEscape(character));
  return `${quote}${escaped.replaceAll(quote, `\\${quote}`)}${quote}`;
}

/** `\xe9`, `\u20ac` or `\U0001f600`. */
export function codeEscape(character: string): string {
  const digits = (character.codePointAt(0) ?? 0).toString(16);
  if (digits.length <= 2) return `\\x${digits.padStart(2, '0')}`;
  return digits.length <= 4 ? `\\u${digits.padStart(4, '0')}` : `\\U${digits.padStart(8, '0')}`;
}
