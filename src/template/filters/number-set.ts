import { equals } from '../../values/equality.js';
import { numberHash } from '../random/random.js';

type Member = bigint | number;

const SMALLEST_TABLE = 8;
const NEIGHBOURS = 9;
const REMOVED = Symbol('removed');

/** A set of numbers that lists them in the order of CPython's hash table, as it stands after the same steps. */
export class NumberSet {
  private slots = emptySlots(SMALLEST_TABLE);
  private size = 0;
  /** Counts the slots of removed members too. */
  private filled = 0;

  static of(members: readonly Member[]): NumberSet {
    const set = new NumberSet();
    for (const member of members) set.add(member);
    return set;
  }

  members(): Member[] {
    return this.slots.filter((slot) => slot !== undefined && slot !== REMOVED);
  }

  union(other: NumberSet): NumberSet {
    return new NumberSet().merge(this).merge(other);
  }

  intersect(other: NumberSet): NumberSet {
    const [smaller, larger] = other.size > this.size ? [this, other] : [other, this];
    return NumberSet.of(smaller.members().filter((member) => larger.has(member)));
  }

  difference(other: NumberSet): NumberSet {
    if (this.size >> 2 <= other.size) return NumberSet.of(this.members().filter((member) => !other.has(member)));
    const result = new NumberSet().merge(this);
    for (const member of other.members()) result.remove(member);
    return result;
  }

  symmetricDifference(other: NumberSet): NumberSet {
    const result = new NumberSet().merge(other);
    for (const member of this.members()) if (!result.remove(member)) result.add(member);
    return result;
  }

  private has(member: Member): boolean {
    return this.slots[this.search(member).index] !== undefined;
  }

  private add(member: Member): void {
    const { index, freed } = this.search(member);
    if (this.slots[index] !== undefined) return;
    this.slots[freed ?? index] = member;
    this.size++;
    if (freed === undefined && this.isCrowded(++this.filled)) this.resize(this.size * (this.size > 50_000 ? 2 : 4));
  }

  /** Whether it was a member. */
  remove(member: Member): boolean {
    if (!this.has(member)) return false;
    this.slots[this.search(member).index] = REMOVED;
    this.size--;
    return true;
  }

  private merge(other: NumberSet): this {
    if (other.size > 0 && this.isCrowded(this.filled + other.size)) this.resize((this.size + other.size) * 2);
    if (this.size === 0 && this.slots.length === other.slots.length) {
      [this.slots, this.size, this.filled] = [[...other.slots], other.size, other.filled];
    } else for (const member of other.members()) this.add(member);
    return this;
  }

  private isCrowded(filled: number): boolean {
    return filled * 5 >= (this.slots.length - 1) * 3;
  }

  private resize(least: number): void {
    const members = this.members();
    this.slots = emptySlots(Math.max(SMALLEST_TABLE, 2 ** least.toString(2).length));
    for (const member of members) this.slots[this.search(member).index] = member;
    this.filled = this.size;
  }

  /** The slot that holds the member, or the empty one that ends the search, and the last freed one on the way. */
  private search(member: Member): { index: number; freed: number | undefined } {
    const mask = BigInt(this.slots.length - 1);
    let spread = BigInt.asUintN(64, numberHash(member));
    let freed: number | undefined;
    for (let start = spread & mask; ; start = (start * 5n + 1n + (spread >>= 5n)) & mask) {
      const first = Number(start);
      const last = first + NEIGHBOURS <= mask ? first + NEIGHBOURS : first;
      for (let index = first; index <= last; index++) {
        const slot = this.slots[index];
        if (slot === REMOVED) freed = index;
        else if (slot === undefined || equals(slot, member)) return { index, freed };
      }
    }
  }
}

function emptySlots(count: number): (Member | typeof REMOVED | undefined)[] {
  return Array.from({ length: count }, () => undefined);
}
