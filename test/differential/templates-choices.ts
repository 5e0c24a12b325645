/** Seeded choices: the same seed gives the same probes on every machine. */
export class Choices {
  constructor(private state: number) {}

  /** From 0 up to, and without, `bound`. */
  below(bound: number): number {
    this.state = (Math.imul(this.state, 1664525) + 1013904223) >>> 0;
    return Math.floor((this.state / 2 ** 32) * bound);
  }

  chance(percent: number): boolean {
    return this.below(100) < percent;
  }

  among<Item>(items: readonly Item[]): Item {
    return items[this.below(items.length)];
  }
}
