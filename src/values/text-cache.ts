/**
 * What was parsed from a text, for callers that know of no run. It gives only what parsing again would, and the
 * garbage collector may empty it at any time, so no user's text stays in a process that outlives the run.
 */
export class TextCache<Parsed> {
  private held: WeakRef<Map<string, Parsed>> | undefined;

  get(text: string, parse: () => Parsed): Parsed {
    let entries = this.held?.deref();
    if (entries === undefined || entries.size >= MOST_ENTRIES) this.held = new WeakRef((entries = new Map()));
    const known = entries.get(text);
    if (known !== undefined) return known;
    const parsed = parse();
    entries.set(text, parsed);
    return parsed;
  }
}

const MOST_ENTRIES = 10_000;
