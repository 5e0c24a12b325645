import type { RunEvent } from '../engine/events.js';
import { didYouMean } from '../errors/suggest.js';
import type { Reporter } from '../report/reporter.js';
import { stillOwed } from '../report/review/review.js';
import { UsageError } from './main.js';

const CONDITIONS = ['changed', 'owed'] as const;

type Condition = (typeof CONDITIONS)[number];

/** `--fail-on`: watches a run for a change, or for a handler that stays owed. */
export class FailOn implements Reporter {
  private readonly wanted: readonly Condition[];
  private readonly met = new Set<Condition>();

  /** Each of `given` is a list with commas. */
  constructor(given: readonly string[]) {
    this.wanted = given.flatMap((text) => text.split(',')).map(conditionOf);
  }

  report(event: RunEvent): void {
    if (event.kind === 'recap' && [...event.hosts.values()].some(({ changed }) => changed > 0)) this.met.add('changed');
    if (event.kind === 'run-end' && stillOwed(event.handlers).length > 0) this.met.add('owed');
  }

  /** What to tell the operator, if the run must fail. */
  reason(check: boolean): string | undefined {
    const reasons = { changed: `a host ${check ? 'would change' : 'has changed'}`, owed: 'a handler stays owed' };
    const found = CONDITIONS.filter((condition) => this.wanted.includes(condition) && this.met.has(condition));
    return found.length === 0 ? undefined : `--fail-on: ${found.map((condition) => reasons[condition]).join(', and ')}`;
  }
}

function conditionOf(word: string): Condition {
  const condition = CONDITIONS.find((name) => name === word.trim());
  if (condition) return condition;
  throw new UsageError(`--fail-on takes changed, owed or both, not "${word}"`, { hint: didYouMean(word, CONDITIONS) });
}
