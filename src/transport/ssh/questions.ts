import pLimit from 'p-limit';
import type { Operator } from '../link.js';

/** Puts questions to the operator one at a time, and each only once however many hosts raise it. */
export class Questions {
  private readonly inTurn = pLimit(1);
  private readonly answers = new Map<string, Promise<string | undefined>>();

  constructor(readonly operator: Operator) {}

  /** Time spent on a question does not count against a host. */
  get open(): boolean {
    return this.inTurn.activeCount + this.inTurn.pendingCount > 0;
  }

  /** Gives `undefined` if nobody can be asked. `fresh` is for an answer that holds only once. */
  ask(question: string, { echo = false, fresh = false } = {}): Promise<string | undefined> {
    const answer = this.answers.get(question) ?? this.inTurn(() => this.operator.prompt?.(question, { echo }));
    if (!fresh) this.answers.set(question, answer);
    return answer;
  }
}
