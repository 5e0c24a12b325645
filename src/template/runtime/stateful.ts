// The objects with which a template keeps state from one turn of a loop to the next.
import { UserError } from '../../errors/user-error.js';
import { method } from '../../values/arguments.js';
import type { PyFunction } from '../../values/function.js';
import { repr } from '../../values/print.js';
import { PyObject, tuple, type Dict, type Value } from '../../values/value.js';
import { visiting } from './trail.js';

export class Namespace extends PyObject {
  readonly typeName = 'Namespace';
  override readonly storable = false;

  constructor(readonly fields: Dict) {
    super();
  }

  repr(): string {
    return visiting({ name: '' }, () => `<Namespace ${repr(this.fields)}>`);
  }

  override attribute(name: string): Value | undefined {
    return name.startsWith('_') ? undefined : this.fields.get(name);
  }
}

export class Cycler extends PyObject {
  readonly typeName = 'Cycler';
  override readonly storable = false;
  private position = 0;

  constructor(private readonly choices: readonly Value[]) {
    super();
    if (choices.length === 0) throw new UserError('a cycler needs at least one item');
  }

  repr(): string {
    return '<Cycler>';
  }

  override attribute(name: string): Value | undefined {
    if (name === 'current') return this.choices[this.position];
    if (name === 'pos') return BigInt(this.position);
    if (name === 'items') return tuple(this.choices);
    if (name === 'next') return method(name, () => this.next());
    return name === 'reset' ? method(name, () => this.reset()) : undefined;
  }

  private next(): Value {
    const current = this.choices[this.position] ?? null;
    this.position = (this.position + 1) % this.choices.length;
    return current;
  }

  private reset(): null {
    this.position = 0;
    return null;
  }
}

/** A function that gives nothing at its first call, and `separator` from then on. */
export function joiner(separator: Value): PyFunction {
  let calls = 0;
  return method('joiner', () => (calls++ === 0 ? '' : separator));
}
