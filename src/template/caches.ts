/** What the templates of one run remember. Each user of it makes its own part, so this names none of them. */
export class RunCaches {
  readonly #parts = new Map<() => unknown, unknown>();

  /** The run's one result of `make`. */
  of<Part>(make: () => Part): Part {
    if (!this.#parts.has(make)) this.#parts.set(make, make());
    return this.#parts.get(make) as Part;
  }
}
