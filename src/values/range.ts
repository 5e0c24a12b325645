import { UserError } from '../errors/user-error.js';
import { checkItemCount } from './size.js';
import { PyObject, type Value } from './value.js';

export class Range extends PyObject {
  readonly typeName = 'range';
  override readonly storable = false;
  readonly length: number;

  constructor(
    readonly start: bigint,
    readonly stop: bigint,
    readonly step: bigint,
  ) {
    super();
    if (step === 0n) throw new UserError('the step of a range cannot be zero');
    this.length = Math.max(0, Number((stop - start + step - (step > 0n ? 1n : -1n)) / step));
  }

  at(index: number): bigint {
    return this.start + this.step * BigInt(index);
  }

  repr(): string {
    return `range(${this.start}, ${this.stop}${this.step === 1n ? '' : `, ${this.step}`})`;
  }

  override items(): Value[] {
    checkItemCount(this.length);
    return Array.from({ length: this.length }, (_, index) => this.at(index));
  }

  override truth(): boolean {
    return this.length > 0;
  }

  override attribute(name: string): Value | undefined {
    return name === 'start' || name === 'stop' || name === 'step' ? this[name] : undefined;
  }

  override item(key: Value): Value | undefined {
    if (typeof key !== 'bigint' && typeof key !== 'boolean') return undefined;
    const index = Number(key) < 0 ? Number(key) + this.length : Number(key);
    return index >= 0 && index < this.length ? this.at(index) : undefined;
  }

  override equals(other: Value): boolean {
    if (!(other instanceof Range) || other.length !== this.length) return false;
    return this.length === 0 || (this.start === other.start && (this.length === 1 || this.step === other.step));
  }
}
