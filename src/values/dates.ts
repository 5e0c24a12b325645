import { UserError } from '../errors/user-error.js';
import { method, requireFloat, type Arguments } from './arguments.js';
import {
  checkFields,
  epochSeconds,
  fieldsOf,
  floorDivide,
  isoWeek,
  localOffsetSeconds,
  MICROS_PER_DAY,
  MICROS_PER_SECOND,
  offsetText,
  wallClock,
  type ClockFields,
} from './dates/calendar.js';
import { strftime } from './dates/strftime.js';
import { PyTimeDelta } from './dates/time-delta.js';
import { PyObject, tuple, type Operator, type Value } from './value.js';

const DATE_FIELDS = ['year', 'month', 'day'] as const;
const TIME_FIELDS = ['hour', 'minute', 'second', 'microsecond'] as const;
const TIME_FORMATS = { hours: '%H', minutes: '%R', seconds: '%T', milliseconds: '%T.%f', microseconds: '%T.%f' };
const ORDINAL_OF_EPOCH = 719_163n;

type Methods = ReadonlyMap<string, (args: Arguments) => Value>;

/** What dates and times share. Fields out of range are a `UserError`. */
abstract class Moment extends PyObject {
  constructor(readonly fields: ClockFields) {
    super();
    checkFields(fields);
  }

  /** Since the epoch; a naive time counts as UTC. */
  protected get micros(): bigint {
    const seconds = epochSeconds({ ...this.fields, offsetSeconds: this.fields.offsetSeconds ?? 0 });
    return BigInt(seconds) * MICROS_PER_SECOND + BigInt(this.fields.microsecond ?? 0);
  }

  protected abstract get fieldNames(): readonly (keyof ClockFields)[];
  protected abstract get methods(): Methods;
  protected abstract shifted(micros: bigint, sign: bigint): Moment;

  strftime(format: string): string {
    const { offsetSeconds, microsecond = 0 } = this.fields;
    const zone = offsetSeconds === undefined ? '' : `UTC${offsetSeconds ? offsetText(offsetSeconds, ':') : ''}`;
    return strftime(format, { ...this.fields, microsecond }, () => zone);
  }

  override format(spec: string): string {
    return spec ? this.strftime(spec) : this.text();
  }

  override attribute(name: string): Value | undefined {
    const field = this.fieldNames.find((candidate) => candidate === name);
    if (field) return BigInt(this.fields[field] ?? 0);
    const body = this.methods.get(name) ?? this.calendarMethods.get(name);
    return body && method(name, body);
  }

  override equals(other: Value): boolean {
    return this.compare(other) === 0;
  }

  override compare(other: Value): number | undefined {
    return this.isLike(other) ? Number(this.micros - other.micros) : undefined;
  }

  override operate(operator: Operator, other: Value, reflected: boolean): Value | undefined {
    if (operator === '+' && other instanceof PyTimeDelta) return this.shifted(other.micros, 1n);
    if (operator !== '-' || reflected) return undefined;
    if (other instanceof PyTimeDelta) return this.shifted(other.micros, -1n);
    if (this.isLike(other)) return new PyTimeDelta(this.micros - other.micros);
    if (other instanceof Moment && other.typeName === this.typeName) {
      throw new UserError('cannot subtract a time with a time zone and one without');
    }
    return undefined;
  }

  protected replacedFields(args: Arguments): ClockFields {
    const replaced = this.fieldNames.map((name) => [name, args.integer(name, this.fields[name] ?? 0)]);
    return { ...this.fields, ...Object.fromEntries(replaced) };
  }

  private isLike(other: Value): other is Moment {
    const isNaive = ({ fields }: Moment): boolean => fields.offsetSeconds === undefined;
    return other instanceof Moment && other.typeName === this.typeName && isNaive(other) === isNaive(this);
  }

  private get calendarMethods(): Methods {
    const { year, week, weekday } = isoWeek(wallClock(this.fields));
    const wallMicros = BigInt(wallClock(this.fields).getTime()) * 1000n;
    return new Map<string, (args: Arguments) => Value>([
      ['strftime', (args) => this.strftime(args.text('format'))],
      ['ctime', () => this.strftime('%c')],
      ['weekday', () => BigInt(weekday - 1)],
      ['isoweekday', () => BigInt(weekday)],
      ['isocalendar', () => tuple([year, week, weekday].map(BigInt))],
      ['toordinal', () => floorDivide(wallMicros, MICROS_PER_DAY) + ORDINAL_OF_EPOCH],
    ]);
  }
}

export class PyDate extends Moment {
  readonly typeName = 'date';

  constructor(year: number, month: number, day: number) {
    super({ year, month, day });
  }

  static of({ year, month, day }: ClockFields): PyDate {
    return new PyDate(year, month, day);
  }

  isoFormat(): string {
    return this.strftime('%F');
  }

  override text(): string {
    return this.isoFormat();
  }

  repr(): string {
    return `datetime.date(${DATE_FIELDS.map((name) => this.fields[name]).join(', ')})`;
  }

  protected get fieldNames(): readonly (keyof ClockFields)[] {
    return DATE_FIELDS;
  }

  protected get methods(): Methods {
    return new Map<string, (args: Arguments) => Value>([
      ['isoformat', () => this.isoFormat()],
      ['replace', (args) => PyDate.of(this.replacedFields(args))],
    ]);
  }

  protected shifted(micros: bigint, sign: bigint): PyDate {
    const days = sign * floorDivide(micros, MICROS_PER_DAY);
    return PyDate.of(fieldsAt(this.micros + days * MICROS_PER_DAY, 0));
  }
}

export class PyDateTime extends Moment {
  readonly typeName = 'datetime';

  /** The naive time that a local clock, or one in UTC, shows at a moment. */
  static at(epochMillis: number, zone: 'local' | 'utc'): PyDateTime {
    if (!Number.isFinite(epochMillis)) throw new UserError('the timestamp is out of range');
    const offset = zone === 'utc' ? 0 : localOffsetSeconds(epochMillis);
    return new PyDateTime(fieldsAt(BigInt(Math.round(epochMillis * 1000)), offset));
  }

  isoFormat(separator = 'T', precision?: keyof typeof TIME_FORMATS): string {
    const time = this.strftime(TIME_FORMATS[precision ?? (this.fields.microsecond ? 'microseconds' : 'seconds')]);
    const shown = precision === 'milliseconds' ? time.slice(0, -3) : time;
    return this.strftime('%F') + separator + shown + offsetText(this.fields.offsetSeconds, ':');
  }

  override text(): string {
    return this.isoFormat(' ');
  }

  repr(): string {
    const { second, microsecond, offsetSeconds } = this.fields;
    const numbers = this.fieldNames.slice(0, microsecond ? 7 : second ? 6 : 5).map((name) => this.fields[name] ?? 0);
    const zone = offsetSeconds ? `(${this.utcOffset()?.repr()})` : '.utc';
    return `datetime.datetime(${numbers.join(', ')}${offsetSeconds === undefined ? '' : `, tzinfo=datetime.timezone${zone}`})`;
  }

  protected get fieldNames(): readonly (keyof ClockFields)[] {
    return [...DATE_FIELDS, ...TIME_FIELDS];
  }

  protected get methods(): Methods {
    return new Map<string, (args: Arguments) => Value>([
      ['date', () => PyDate.of(this.fields)],
      ['timestamp', () => this.timestamp()],
      ['utcoffset', () => this.utcOffset() ?? null],
      ['tzname', () => this.strftime('%Z') || null],
      ['isoformat', (args) => this.isoFormatFor(args)],
      ['replace', (args) => this.replace(args)],
      ['astimezone', () => this.inLocalZone()],
      ['fromtimestamp', (args) => PyDateTime.at(requireFloat(args.value('timestamp')) * 1000, 'local')],
      ['utcfromtimestamp', (args) => PyDateTime.at(requireFloat(args.value('timestamp')) * 1000, 'utc')],
    ]);
  }

  protected shifted(micros: bigint, sign: bigint): PyDateTime {
    const { offsetSeconds } = this.fields;
    return new PyDateTime({ ...fieldsAt(this.micros + sign * micros, offsetSeconds ?? 0), offsetSeconds });
  }

  private timestamp(): number {
    return epochSeconds(this.fields) + (this.fields.microsecond ?? 0) / 1e6;
  }

  private utcOffset(): PyTimeDelta | undefined {
    const { offsetSeconds } = this.fields;
    return offsetSeconds === undefined ? undefined : new PyTimeDelta(BigInt(offsetSeconds) * MICROS_PER_SECOND);
  }

  private inLocalZone(): PyDateTime {
    const millis = this.timestamp() * 1000;
    return new PyDateTime({ ...PyDateTime.at(millis, 'local').fields, offsetSeconds: localOffsetSeconds(millis) });
  }

  private isoFormatFor(args: Arguments): string {
    const separator = args.text('sep', 'T');
    const precisions = ['auto', 'hours', 'minutes', 'seconds', 'milliseconds', 'microseconds'] as const;
    const precision = args.choice('timespec', precisions, 'auto');
    return this.isoFormat(separator, precision === 'auto' ? undefined : precision);
  }

  private replace(args: Arguments): PyDateTime {
    const fields = this.replacedFields(args);
    const zone = args.given('tzinfo');
    if (zone !== undefined && zone !== null) throw new UserError("'tzinfo' can only be None");
    return new PyDateTime(zone === null ? { ...fields, offsetSeconds: undefined } : fields);
  }
}

function fieldsAt(micros: bigint, offsetSeconds: number): ClockFields {
  const seconds = floorDivide(micros, MICROS_PER_SECOND);
  const microsecond = Number(micros - seconds * MICROS_PER_SECOND);
  return { ...fieldsOf(new Date((Number(seconds) + offsetSeconds) * 1000)), microsecond };
}
