import { markup, type Markup } from './markup.js';

/** Tells the page's filter which hosts a part of the page is about. */
export class HostMarks {
  private readonly indexes: ReadonlyMap<string, number>;

  constructor(hosts: readonly string[]) {
    this.indexes = new Map(hosts.map((host, index) => [host, index]));
  }

  /** The attribute `data-hosts`: ranges of places in the list of hosts, as `0-35,37-49`. */
  of(hosts: readonly string[]): Markup {
    const ranges: [first: number, last: number][] = [];
    for (const index of hosts.flatMap((host) => this.indexes.get(host) ?? []).sort((one, other) => one - other)) {
      const range = ranges.at(-1);
      if (range && index <= range[1] + 1) range[1] = index;
      else ranges.push([index, index]);
    }
    return markup`data-hosts="${ranges.map((range) => range.join('-')).join(',')}"`;
  }
}
