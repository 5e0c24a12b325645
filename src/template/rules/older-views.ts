// `keys()`, `values()` and `items()` give Python's views. One becomes a list only when a template prints it by itself,
// or a filter returns it.
import { UserError } from '../../errors/user-error.js';
import { equals } from '../../values/equality.js';
import { contains, isIterable, itemsOf } from '../../values/iterate.js';
import { repr } from '../../values/print.js';
import { PyObject, type Operator, type Value } from '../../values/value.js';
import { withObjects } from './older-parts.js';

export class DictView extends PyObject {
  override readonly storable = false;

  /** `shown` gives the parts as they are printed. */
  constructor(
    readonly typeName: string,
    private readonly parts: Value[],
    readonly shown: () => Value,
  ) {
    super();
  }

  repr(): string {
    return `${this.typeName}(${repr(this.shown())})`;
  }

  override items(): Value[] {
    return this.parts;
  }

  override equals(other: Value): boolean {
    if (!(other instanceof DictView) || !this.isSet || !other.isSet) return other === this;
    return this.parts.length === other.parts.length && this.parts.every((part) => contains(other, part));
  }

  /** Python gives a set. */
  override operate(operator: Operator, other: Value, reflected: boolean): Value | undefined {
    if (operator !== '-' || !this.isSet || !isIterable(other)) return undefined;
    const [kept, dropped] = reflected ? [other, this] : [this, other];
    const isFirst = (part: Value, at: number, all: Value[]): boolean =>
      all.findIndex((each) => equals(each, part)) === at;
    const left = itemsOf(kept).filter((part) => !contains(dropped, part));
    return reflected ? left.filter(isFirst) : left;
  }

  private get isSet(): boolean {
    return this.typeName !== 'dict_values';
  }
}

export function unrolled(value: Value): Value {
  return value instanceof DictView ? [...value.items()] : value;
}

export function withoutViews(value: Value): Value {
  return withObjects(value, unrolled);
}

export function refuseViews(value: Value): void {
  withObjects(value, (part) => {
    if (!(part instanceof DictView)) return part;
    throw new UserError(`a value of type '${part.typeName}' cannot be written as JSON or YAML`, {
      hint: 'add "| list" to make a list of it',
    });
  });
}
