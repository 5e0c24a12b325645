import type { Settings } from '../config/settings.js';

/** Remembers answers by key. Each run has settings of its own, so they last as long as the run. */
export class RunMemory<Answer> {
  private readonly runs = new WeakMap<Settings, Map<string, { readonly answer: Answer }>>();

  recall(settings: Settings, key: string, find: () => Answer): Answer {
    const answers = this.runs.get(settings) ?? new Map<string, { readonly answer: Answer }>();
    this.runs.set(settings, answers);
    const known = answers.get(key) ?? { answer: find() };
    answers.set(key, known);
    return known.answer;
  }
}
