import type { Position } from '../errors/position.js';
import { UserError } from '../errors/user-error.js';
import { PyObject, type Value } from './value.js';

/**
 * Stands for a value that does not exist. It can be passed on, tested and replaced; any other use throws.
 * With a `fault` it stands for a template that failed, which `default` and `is defined` must not hide.
 */
export class Undefined extends PyObject {
  readonly typeName: string;
  /** Names the variable or key that may have been meant. */
  suggest: (() => string | undefined) | undefined;
  /** The variable or key that was asked for, and what lacks that key. `hint` is why a variable is undefined as a whole. */
  sought: { readonly key: Value; readonly target?: Value; readonly hint?: string } | undefined;

  constructor(
    readonly message: string,
    /** Where it was first met. The evaluator fills it in. */
    public position?: Position,
    readonly fault?: UserError,
  ) {
    super();
    this.typeName = fault ? 'CapturedExceptionMarker' : 'UndefinedMarker';
  }

  fail(): never {
    throw this.fault ?? new UndefinedError(this);
  }

  repr(): string {
    return this.fail();
  }

  override items(): Value[] {
    return this.fail();
  }

  override truth(): boolean {
    return this.fail();
  }

  override equals(): boolean {
    return this.fail();
  }

  override compare(): number {
    return this.fail();
  }

  override operate(): Value {
    return this.fail();
  }
}

/** A `!vault` value that none of the run's passwords opens. */
export class Unopened extends Undefined {
  constructor(
    fault: UserError,
    readonly envelope: string,
  ) {
    super(fault.message, fault.position, fault);
  }
}

export class UndefinedError extends UserError {
  constructor(readonly value: Undefined) {
    super(value.message, { position: value.position });
    // Listing every variable is slow, and most of these errors are caught.
    let hint: string | undefined;
    const set = (given: string | undefined): void => void (hint = given);
    Object.defineProperty(this, 'hint', { get: () => (hint ??= value.suggest?.()), set, enumerable: true });
  }
}

/** Jinja's `is undefined`. Throws if `value` stands for a template that failed. */
export function isUndefined(value: Value): value is Undefined {
  if (!(value instanceof Undefined)) return false;
  return value.fault === undefined || value.fail();
}

export function defined(part: Value): Value {
  return part instanceof Undefined ? part.fail() : part;
}

/** The value of `a if b` when `b` is false. It is not defined, yet it prints as nothing and `default` keeps it. */
class Blank extends PyObject {
  readonly typeName = 'Undefined';
  override readonly storable = false;

  repr(): string {
    return 'Undefined';
  }

  override text(): string {
    return '';
  }

  override items(): Value[] {
    return [];
  }
}

export const BLANK: PyObject = new Blank();

class Omit extends PyObject {
  readonly typeName = '_OmitType';

  repr(): string {
    return '<<Omit>>';
  }
}

/** The value of `omit`: an argument, item or key that holds it is left out. */
export const OMIT: PyObject = new Omit();
