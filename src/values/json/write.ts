import { UserError } from '../../errors/user-error.js';
import { Bytes } from '../bytes.js';
import { PyDate, PyDateTime } from '../dates.js';
import { compare } from '../equality.js';
import { repr, typeName } from '../print.js';
import { OMIT } from '../undefined.js';
import { PyObject, type Dict, type Scalar, type Value } from '../value.js';
import { Walk } from '../walk.js';

export interface JsonStyle {
  /** A number of spaces, or the text of one level. Without it, all is on one line. */
  readonly indent?: number | string | undefined;
  readonly sortKeys?: boolean | undefined;
  /** On unless it is `false`. */
  readonly ensureAscii?: boolean | undefined;
  readonly separators?: readonly [item: string, key: string] | undefined;
  /** On unless it is `false`. */
  readonly allowNan?: boolean | undefined;
  /** Refuses what JSON has no form for, such as bytes, which is otherwise written as text. */
  readonly strict?: boolean | undefined;
  /** For a task's result, which is in memory in full already and must be shown however large it is. */
  readonly anySize?: boolean | undefined;
}

/** Python's `json.dumps`, with dates in ISO form. */
export function toJson(value: Value, style: JsonStyle = {}): string {
  const level = typeof style.indent === 'number' ? ' '.repeat(Math.max(0, style.indent)) : style.indent;
  const [comma, colon] = style.separators ?? [level === undefined ? ', ' : ',', ': '];
  const walk = new Walk(!style.anySize);

  function write(item: Value, depth: number): string {
    if (item instanceof PyObject) return write(plainFormOf(item, style), depth);
    if (typeof item === 'string') return walk.written(quoted(item, style));
    if (item === null || typeof item !== 'object') return scalarText(item, style);
    walk.enter(item, depth);
    if (Array.isArray(item))
      return enclose(
        '[',
        item.map((element) => write(element, depth + 1)),
        ']',
        depth,
      );
    const members = entriesOf(item, style).map(
      ([key, member]) => quoted(key, style) + colon + write(member, depth + 1),
    );
    return enclose('{', members, '}', depth);
  }

  function enclose(open: string, parts: readonly string[], close: string, depth: number): string {
    const isOneLine = level === undefined || parts.length === 0;
    const outer = isOneLine ? '' : `\n${level.repeat(depth)}`;
    const start = isOneLine ? '' : outer + level;
    // Unlike `join`, `+` copies nothing, so the text of a deep part is not copied again at each level above it.
    const inside = parts.reduce((text, part, at) => text + (at > 0 ? comma : '') + walk.written(start) + part, '');
    return open + inside + walk.written(outer) + close;
  }

  return write(value, 0);
}

function entriesOf(dict: Dict, style: JsonStyle): [string, Value][] {
  const entries = [...dict];
  // Python sorts the keys as they are. Ansible has made text of them before.
  const sortKey = (key: Scalar): Scalar => (style.strict ? key : scalarText(key, style));
  if (style.sortKeys) entries.sort(([a], [b]) => compare(sortKey(a), sortKey(b)));
  return entries.map(([key, item]) => [scalarText(key, style), item]);
}

function scalarText(value: Scalar, { allowNan = true }: JsonStyle): string {
  if (typeof value !== 'number') return String(value);
  if (Number.isFinite(value)) return repr(value);
  if (!allowNan) throw new UserError(`JSON has no form for the float ${repr(value)}`);
  return String(value);
}

function quoted(text: string, { ensureAscii = true }: JsonStyle): string {
  const json = JSON.stringify(text);
  return ensureAscii
    ? json.replace(/[^ -~]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`)
    : json;
}

function plainFormOf(object: PyObject, { strict }: JsonStyle): Value {
  if (!strict && (object instanceof PyDate || object instanceof PyDateTime)) return object.isoFormat();
  if (object.items && !(object instanceof Bytes)) return object.items();
  if (strict || object === OMIT) throw new UserError(`a value of type ${typeName(object)} cannot be written as JSON`);
  return object instanceof Bytes ? object.data.toString() : object.text();
}
