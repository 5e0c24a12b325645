import { UserError } from '../../errors/user-error.js';
import { method } from '../arguments.js';
import { asNumber, scaledDigits } from '../numbers.js';
import { PyObject, type Operator, type Value } from '../value.js';
import { floorDivide, MICROS_PER_DAY, MICROS_PER_SECOND, twoDigits } from './calendar.js';

export class PyTimeDelta extends PyObject {
  readonly typeName = 'timedelta';

  constructor(readonly micros: bigint) {
    super();
  }

  /** Only the days can be negative. */
  private get parts(): Record<'days' | 'seconds' | 'microseconds', bigint> {
    const days = floorDivide(this.micros, MICROS_PER_DAY);
    const rest = this.micros - days * MICROS_PER_DAY;
    return { days, seconds: rest / MICROS_PER_SECOND, microseconds: rest % MICROS_PER_SECOND };
  }

  repr(): string {
    const shown = Object.entries(this.parts).flatMap(([name, count]) => (count ? `${name}=${count}` : []));
    return `datetime.timedelta(${shown.join(', ') || 0})`;
  }

  override text(): string {
    const { days, seconds, microseconds } = this.parts;
    const prefix = days ? `${days} day${days === 1n || days === -1n ? '' : 's'}, ` : '';
    const clock = `${seconds / 3600n}:${twoDigits(Number((seconds / 60n) % 60n))}:${twoDigits(Number(seconds % 60n))}`;
    return prefix + clock + (microseconds ? `.${String(microseconds).padStart(6, '0')}` : '');
  }

  override attribute(name: string): Value | undefined {
    if (name === 'total_seconds') return method(name, () => Number(this.micros) / 1e6);
    return name === 'days' || name === 'seconds' || name === 'microseconds' ? this.parts[name] : undefined;
  }

  override truth(): boolean {
    return this.micros !== 0n;
  }

  override equals(other: Value): boolean {
    return this.compare(other) === 0;
  }

  override compare(other: Value): number | undefined {
    return other instanceof PyTimeDelta ? Number(this.micros - other.micros) : undefined;
  }

  override operate(operator: Operator, other: Value, reflected: boolean): Value | undefined {
    if (reflected && operator !== '*') return undefined;
    const operand = other instanceof PyTimeDelta ? other.micros : asNumber(other);
    if (operand === undefined) return undefined;
    if (Number(operand) === 0 && ['/', '//', '%'].includes(operator)) throw new UserError('division by zero');
    return other instanceof PyTimeDelta ? this.withDelta(operator, other.micros) : this.withNumber(operator, operand);
  }

  private withDelta(operator: Operator, micros: bigint): Value | undefined {
    if (operator === '+') return new PyTimeDelta(this.micros + micros);
    if (operator === '-') return new PyTimeDelta(this.micros - micros);
    if (operator === '/') return Number(this.micros) / Number(micros);
    if (operator === '//') return floorDivide(this.micros, micros);
    return operator === '%' ? new PyTimeDelta(this.micros - floorDivide(this.micros, micros) * micros) : undefined;
  }

  private withNumber(operator: Operator, number: bigint | number): Value | undefined {
    if (operator === '/') return rounded(Number(this.micros) / Number(number));
    if (typeof number === 'number') return operator === '*' ? rounded(Number(this.micros) * number) : undefined;
    if (operator === '*') return new PyTimeDelta(this.micros * number);
    return operator === '//' ? new PyTimeDelta(floorDivide(this.micros, number)) : undefined;
  }
}

function rounded(micros: number): PyTimeDelta {
  return new PyTimeDelta(scaledDigits(micros, 0) * (micros < 0 ? -1n : 1n));
}
