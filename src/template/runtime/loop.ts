import { UserError } from '../../errors/user-error.js';
import { method, withArguments } from '../../values/arguments.js';
import { equals } from '../../values/equality.js';
import { PyFunction } from '../../values/function.js';
import { Undefined } from '../../values/undefined.js';
import type { Value } from '../../values/value.js';
import { countSteps } from './trail.js';

export interface LoopRules {
  readonly depth: number;
  /** The loop's `if`. */
  readonly keeps: ((item: Value) => boolean) | undefined;
  readonly recurse: ((items: Value) => Value) | undefined;
}

/**
 * The variable `loop`. It tests an item no sooner than it must, because the body may change what the loop's `if`
 * reads: that is how templates leave a loop early.
 */
export class Loop extends PyFunction {
  override readonly typeName = 'LoopContext';
  private readonly kept: Value[] = [];
  private taken = 0;
  private index = -1;
  private lastChanged: Value[] | undefined;

  constructor(
    private readonly source: readonly Value[],
    private readonly rules: LoopRules,
  ) {
    super('loop', (call) => {
      if (!rules.recurse) throw new UserError("only a loop that is marked 'recursive' can be called");
      return rules.recurse(withArguments(call, (args) => args.value('iterable')));
    });
  }

  /** The next item, or `undefined` at the end. */
  advance(): Value | undefined {
    return this.itemAt(++this.index);
  }

  override repr(): string {
    return `<LoopContext ${this.index + 1}/${this.length()}>`;
  }

  override attribute(name: string): Value | undefined {
    switch (name) {
      case 'index':
        return BigInt(this.index + 1);
      case 'index0':
        return BigInt(this.index);
      case 'revindex':
        return BigInt(this.length() - this.index);
      case 'revindex0':
        return BigInt(this.length() - this.index - 1);
      case 'first':
        return this.index === 0;
      case 'last':
        return this.itemAt(this.index + 1) === undefined;
      case 'length':
        return BigInt(this.length());
      case 'depth':
        return BigInt(this.rules.depth + 1);
      case 'depth0':
        return BigInt(this.rules.depth);
      case 'previtem':
        return this.neighbour(-1, 'there is no previous item');
      case 'nextitem':
        return this.neighbour(1, 'there is no next item');
      case 'cycle':
        return method(name, (args) => this.cycle(args.rest()));
      case 'changed':
        return method(name, (args) => this.changed(args.rest()));
      default:
        return undefined;
    }
  }

  private itemAt(index: number): Value | undefined {
    while (this.kept.length <= index && this.taken < this.source.length) {
      countSteps(1);
      const item = this.source[this.taken++] ?? null;
      if (this.rules.keeps?.(item) ?? true) this.kept.push(item);
    }
    return this.kept[index];
  }

  private length(): number {
    if (!this.rules.keeps) return this.source.length;
    this.itemAt(Infinity);
    return this.kept.length;
  }

  private neighbour(distance: number, message: string): Value {
    const item = this.itemAt(this.index + distance);
    return item === undefined ? new Undefined(message) : item;
  }

  private cycle(choices: Value[]): Value {
    if (choices.length === 0) throw new UserError('loop.cycle() needs at least one item');
    return choices[this.index % choices.length] ?? null;
  }

  private changed(values: Value[]): boolean {
    const isNew = !this.lastChanged || !equals(values, this.lastChanged);
    this.lastChanged = values;
    return isNew;
  }
}
