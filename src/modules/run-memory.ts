/** Remembers answers by key, for as long as their owner lasts. That is mostly the settings, which each run has anew. */
export class RunMemory<Answer> {
  private readonly owners = new WeakMap<object, Map<string, { readonly answer: Answer }>>();

  recall(owner: object, key: string, find: () => Answer): Answer {
    let answers = this.owners.get(owner);
    if (answers === undefined) this.owners.set(owner, (answers = new Map()));
    let known = answers.get(key);
    if (known === undefined) answers.set(key, (known = { answer: find() }));
    return known.answer;
  }
}
