// Values as they travel to Python and back: JSON, in which an object of one key names a type that JSON lacks.
// libexec/conn3x_plugins/values.py is the other end.
import { attempt } from '../errors/attempt.js';
import { UserError } from '../errors/user-error.js';
import { DictView } from '../template/rules/older-views.js';
import { Bytes } from '../values/bytes.js';
import { PyDate, PyDateTime } from '../values/dates.js';
import { PyTimeDelta } from '../values/dates/time-delta.js';
import { toKey } from '../values/dict-keys.js';
import { LazyDict } from '../values/lazy-dict.js';
import { Range } from '../values/range.js';
import { EncryptedText, holdsJinja, TemplateText, type RawDict, type RawValue } from '../values/raw-value.js';
import { BLANK, OMIT, Undefined } from '../values/undefined.js';
import { namedTuple, tuple, Tuple, type Dict, type PyObject, type Value } from '../values/value.js';
import { checkNesting } from '../values/walk.js';
import { PythonObject, type Portrait } from './python-object.js';

type Clock = [year: number, month: number, day: number, hour: number, minute: number, second: number, micro: number];

export type Wire =
  | null
  | boolean
  | number
  | string
  | Wire[]
  | { dict: [Wire, Wire][] }
  | { tuple: Wire[] }
  | { namedtuple: [string, Wire][] }
  | { int: string }
  | { float: string }
  | { bytes: string }
  | { date: [year: number, month: number, day: number] }
  | { datetime: [...Clock, offsetSeconds: number | null] }
  | { timedelta: string }
  | { template: string }
  | { secret: string }
  | { undefined: string }
  | { omit: null }
  | { mapping: number }
  | { pickle: string }
  | { object: Portrait & { attributes: [string, Wire][] } };

/** Keeps here what does not travel. */
export interface Lender {
  /** Gives a number for a dict whose entries Python asks for. */
  mapping(dict: LazyDict): number | undefined;
  /** Keeps the fault of a template, which travels as an undefined value. Without this, it is thrown. */
  fault?: ((fault: UserError) => void) | undefined;
}

export function encode(raw: RawValue, lender?: Lender, depth = 0): Wire {
  if (typeof raw === 'bigint') return Number.isSafeInteger(Number(raw)) ? Number(raw) : { int: String(raw) };
  if (typeof raw === 'number') return { float: Object.is(raw, -0) ? '-0.0' : String(raw) };
  if (raw === null || typeof raw !== 'object') return raw;
  if (raw instanceof TemplateText) return { template: raw.source };
  if (raw instanceof EncryptedText) return encodeDecrypted(raw, lender);
  if (raw instanceof Undefined) return encodeUndefined(raw, lender);
  checkNesting(depth);
  const part = (item: RawValue): Wire => encode(item, lender, depth + 1);
  if (Array.isArray(raw)) return raw instanceof Tuple ? { tuple: Array.from(raw, part) } : raw.map(part);
  if (!(raw instanceof Map)) return encodeObject(raw);
  const mapping = raw instanceof LazyDict ? lender?.mapping(raw) : undefined;
  return mapping === undefined ? { dict: Array.from(raw, ([key, item]) => [part(key), part(item)]) } : { mapping };
}

/** A run needs only the passwords of what it reads, so one that cannot be opened fails when it is used. */
function encodeDecrypted(encrypted: EncryptedText, lender: Lender | undefined): Wire {
  const text = attempt(() => encrypted.open());
  if (!(text instanceof UserError)) return text;
  lender?.fault?.(text);
  return { undefined: text.message };
}

/** A template that failed must not come back as something merely undefined, which `default` would hide. */
function encodeUndefined({ message, fault }: Undefined, lender: Lender | undefined): Wire {
  if (fault === undefined) return { undefined: message };
  if (lender?.fault === undefined) throw fault;
  lender.fault(fault);
  return { undefined: fault.message };
}

function encodeObject(value: PyObject): Wire {
  if (value === OMIT) return { omit: null };
  if (value === BLANK) return '';
  if (value instanceof Bytes) return { bytes: value.data.toString('base64') };
  if (value instanceof PyTimeDelta) return { timedelta: String(value.micros) };
  if (value instanceof Range || value instanceof DictView) return encode(value.items());
  if (value instanceof PyDate) return { date: [value.fields.year, value.fields.month, value.fields.day] };
  if (value instanceof PyDateTime) {
    const { year, month, day, hour = 0, minute = 0, second = 0, microsecond = 0, offsetSeconds = null } = value.fields;
    return { datetime: [year, month, day, hour, minute, second, microsecond, offsetSeconds] };
  }
  if (value instanceof PythonObject && value.portrait.pickle !== null) return { pickle: value.portrait.pickle };
  throw new UserError(`a value of type '${value.typeName}' cannot be handed to a Python plugin`);
}

/** All text in it is data. `undefinedOf` makes the undefined value that has a message. */
export function decode(wire: Wire, undefinedOf = (message: string): Undefined => new Undefined(message)): Value {
  if (typeof wire === 'number') return BigInt(wire);
  if (wire === null || typeof wire !== 'object') return wire;
  const part = (item: Wire): Value => decode(item, undefinedOf);
  const named = (entries: readonly [string, Wire][]): [string, Value][] =>
    entries.map(([name, item]) => [name, part(item)]);
  if (Array.isArray(wire)) return wire.map(part);
  if ('dict' in wire) return new Map(wire.dict.map(([key, item]) => [toKey(part(key)), part(item)]));
  if ('tuple' in wire) return tuple(wire.tuple.map(part));
  if ('namedtuple' in wire) return namedTuple(Object.fromEntries(named(wire.namedtuple)));
  if ('int' in wire) return BigInt(wire.int);
  if ('float' in wire) return Number(wire.float.replace('inf', 'Infinity'));
  if ('bytes' in wire) return new Bytes(Buffer.from(wire.bytes, 'base64'));
  if ('date' in wire) return new PyDate(...wire.date);
  if ('datetime' in wire) {
    const [year, month, day, hour, minute, second, microsecond, offset] = wire.datetime;
    return new PyDateTime({ year, month, day, hour, minute, second, microsecond, offsetSeconds: offset ?? undefined });
  }
  if ('timedelta' in wire) return new PyTimeDelta(BigInt(wire.timedelta));
  if ('secret' in wire) return wire.secret;
  if ('undefined' in wire) return undefinedOf(wire.undefined);
  if ('omit' in wire) return OMIT;
  if ('object' in wire) return new PythonObject(wire.object, new Map(named(wire.object.attributes)));
  throw new Error(`Python sent a value of the kind ${Object.keys(wire).join()}`);
}

export function decodeDict(wire: Wire): Dict {
  const value = decode(wire);
  if (value instanceof Map) return value;
  throw new UserError('a Python plugin gave something else where a dict belongs');
}

/** Variables from an inventory or vars plugin. The text that Ansible would render is marked, and is a template. */
export function decodeVariables(wire: Wire, onSecret?: (text: string) => void): RawDict {
  const part = (item: Wire): RawValue => {
    if (item === null || typeof item !== 'object') return decode(item);
    if (Array.isArray(item)) return item.map(part);
    if ('dict' in item) return decodeVariables(item, onSecret);
    if ('template' in item) return holdsJinja(item.template) ? new TemplateText(item.template) : item.template;
    if ('secret' in item) onSecret?.(item.secret);
    const value = decode(item);
    return value instanceof PythonObject ? value.text() : value;
  };
  const entries = wire !== null && typeof wire === 'object' && 'dict' in wire ? wire.dict : [];
  return new Map(entries.map(([key, item]) => [toKey(decode(key)), part(item)]));
}
