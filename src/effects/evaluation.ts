import { UserError } from '../errors/user-error.js';

// The evaluator of templates is synchronous, and yet a template may have to wait. A call that must wait ends the pass.
// `evaluate` awaits its answer and runs the work again, and each effect then comes from the record, in order.

/** Thrown in place of an effect while effects are refused. */
export class EffectRefused extends UserError {
  constructor() {
    super('this is not known until the task runs');
  }
}

type Answer = { readonly value: unknown } | { readonly error: unknown };

interface Pass {
  readonly answers: Answer[];
  readonly signal: AbortSignal | undefined;
  readonly refuses: boolean;
  position: number;
}

class Pending {
  constructor(readonly answer: Promise<unknown>) {}
}

/** Set only while synchronous work is on the stack, so it never holds anything of one run for another. */
let current: Pass | undefined;

/**
 * Runs synchronous work that may wait. It may be run more than once, so apart from its effects it must do the same
 * each time, and keep nothing from one pass to the next. An aborted `signal` ends the wait with its reason.
 */
export async function evaluate<Result>(work: () => Result, signal?: AbortSignal): Promise<Result> {
  const answers: Answer[] = [];
  for (;;) {
    try {
      return inPass({ answers, signal, refuses: false, position: 0 }, work);
    } catch (thrown) {
      if (!(thrown instanceof Pending)) throw thrown;
      answers.push(
        await thrown.answer.then(
          (value) => ({ value }),
          (error: unknown) => ({ error }),
        ),
      );
      signal?.throwIfAborted();
    }
  }
}

/** For looking ahead, and for the checks before a run. Throws `EffectRefused` if the work asks for any effect. */
export function withoutEffects<Result>(work: () => Result): Result {
  const pass = { answers: [], signal: undefined, refuses: true, position: 0 };
  const result = inPass(pass, work);
  // The work may have caught the refusal, as `default` and `errors='ignore'` do.
  if (pass.position > 0) throw new EffectRefused();
  return result;
}

/** A quick effect, such as `random`, `now()` or reading a file. It is made once, however many passes there are. */
export function recorded<Result>(compute: () => Result): Result {
  if (current === undefined) return compute();
  return answerOr(current, ({ answers }) => {
    const value = compute();
    answers.push({ value });
    return value;
  });
}

/** An effect that takes time. Other hosts go on meanwhile. */
export function awaited<Result>(start: (signal: AbortSignal | undefined) => Promise<Result>): Result {
  if (current === undefined) throw new Error('an effect was awaited outside an evaluation');
  return answerOr(current, ({ signal }) => {
    throw new Pending(start(signal));
  });
}

function answerOr<Result>(pass: Pass, make: (pass: Pass) => Result): Result {
  const answer = pass.answers[pass.position++];
  if (pass.refuses) throw new EffectRefused();
  if (answer === undefined) return make(pass);
  if ('error' in answer) throw answer.error;
  return answer.value as Result;
}

function inPass<Result>(pass: Pass, work: () => Result): Result {
  const outer = current;
  current = pass;
  try {
    return work();
  } finally {
    current = outer;
  }
}
