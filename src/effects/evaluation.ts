// The evaluator of templates is synchronous, and yet a template may have to wait. A call that must wait ends the pass.
// `evaluate` awaits its answer and runs the work again, and each effect then comes from the record.
import { LIMITS } from '../errors/limits.js';
import { RunawayError, UserError } from '../errors/user-error.js';
import { failureOf, replay, type Answer } from './answer.js';

/** Thrown in place of an effect while effects are refused. */
export class EffectRefused extends UserError {
  constructor() {
    super('this is not known until the task runs');
  }
}

/** Gives `undefined` if the answer is not there in time. */
type Block<Result> = (milliseconds: number) => Result | undefined;
type Wait<Result> = (signal: AbortSignal | undefined) => Promise<Result>;

/** Most tasks wait a few times at most, and hold up no other host for longer than this. */
const LEAST_PATIENCE_MS = 2;
const FEW_PASSES = 3;
/** Later a pass may block for a multiple of what it costs to repeat, so a loop of N lookups takes about log N passes. */
const PATIENCE_PER_WORK = 4;
const MOST_PATIENCE_MS = 1000;
/** Long work stops to let timers and signals be heard. It must then start again, so each stretch is longer. */
const FIRST_STRETCH_MS = 2000;
const STRETCH_GROWTH = 4;
const TURNS_BETWEEN_CHECKS = 4096;

/** What lasts from one pass to the next. */
class Evaluation {
  readonly answers = new Map<string, Answer>();
  passes = 0;
  stretch = FIRST_STRETCH_MS;

  constructor(
    readonly mode: 'waits' | 'blocks' | 'refuses',
    readonly signal?: AbortSignal,
  ) {}
}

class Pending {
  constructor(readonly ready: Promise<unknown>) {}
}

class Pass {
  /** Why the pass cannot give a result. It is kept, since the work may catch what is thrown. */
  interruption: Pending | EffectRefused | undefined;
  /** The effect that is being made. Those inside it are skipped with it, so they are counted apart. */
  outerId = '';
  blockedMs = 0;
  private readonly started = performance.now();
  private counts: Map<string, number> | undefined;

  constructor(readonly evaluation: Evaluation) {
    evaluation.passes++;
  }

  get workedMs(): number {
    return performance.now() - this.started - this.blockedMs;
  }

  get patienceMs(): number {
    if (this.evaluation.mode === 'blocks') return Infinity;
    const earned = this.evaluation.passes > FEW_PASSES ? PATIENCE_PER_WORK * this.workedMs : 0;
    return Math.max(0, Math.min(MOST_PATIENCE_MS, LEAST_PATIENCE_MS + earned) - this.blockedMs);
  }

  /** Other hosts may change a variable between two passes. By its key, an effect still gets no other's answer. */
  nextId(key: string): string {
    if (this.interruption) throw this.interruption;
    if (this.evaluation.mode === 'refuses') this.interrupt(new EffectRefused());
    const name = `${this.outerId}${key.length}:${key}`;
    const count = (this.counts ??= new Map()).get(name) ?? 0;
    this.counts.set(name, count + 1);
    return `${name}${count} `;
  }

  interrupt(interruption: Pending | EffectRefused): never {
    throw (this.interruption ??= interruption);
  }
}

/** Set only while synchronous work is on the stack, so it never holds anything of one run for another. */
let current: Pass | undefined;
let effectsAsked = 0;
let turns = 0;

/**
 * Runs synchronous work that may wait. It may be run more than once, so apart from its effects it must do the same
 * each time, and keep nothing from one pass to the next. An aborted `signal` ends the wait with its reason.
 */
export async function evaluate<Result>(work: () => Result, signal?: AbortSignal): Promise<Result> {
  const evaluation = new Evaluation('waits', signal);
  for (;;) {
    try {
      return inPass(evaluation, work);
    } catch (thrown) {
      if (!(thrown instanceof Pending)) throw thrown;
      await untilAborted(thrown.ready, signal);
    }
  }
}

/** For looking ahead, and for the checks before a run. Throws `EffectRefused` if the work asks for any effect. */
export function withoutEffects<Result>(work: () => Result): Result {
  return inPass(new Evaluation('refuses'), work);
}

/** Work that no evaluation surrounds blocks where it must wait, and is held to the same limit of time. */
export function inAnyEvaluation<Result>(work: () => Result): Result {
  return current ? work() : inPass(new Evaluation('blocks'), work);
}

/**
 * A quick effect, such as `random`, `now()` or reading a file. It is made once, however many passes there are.
 * `compute` may have effects of its own. `key` says what is asked for, as a lookup's name and terms do.
 */
export function recorded<Result>(compute: () => Result, key = ''): Result {
  effectsAsked++;
  const pass = current;
  if (pass === undefined) return compute();
  const id = pass.nextId(key);
  const { answers } = pass.evaluation;
  const known = answers.get(id);
  if (known) return replay(known);
  const { outerId } = pass;
  pass.outerId = id;
  try {
    const value = compute();
    if (!pass.interruption) answers.set(id, { value });
    return value;
  } catch (error) {
    if (!pass.interruption) answers.set(id, failureOf(error));
    throw error;
  } finally {
    pass.outerId = outerId;
  }
}

/** An effect that takes time. Other hosts go on meanwhile. It needs an `evaluate` around it. */
export function awaited<Result>(start: Wait<Result>, key = ''): Result {
  return blockedOrAwaited(() => undefined, start, key);
}

/**
 * An effect that is mostly quick. `block` starts it and waits a little, or outside `evaluate` without end. If that was
 * not enough, `finish` waits for the same answer.
 */
export function blockedOrAwaited<Result>(block: Block<Result>, finish: Wait<Result>, key = ''): Result {
  effectsAsked++;
  const pass = current ?? new Pass(new Evaluation('blocks'));
  return answerOf(pass, pass.nextId(key), block, finish);
}

/** A long computation that `key` names in full. It has no effect, so a later pass need not ask for it in turn. */
export function computedAside<Result>(block: Block<Result>, finish: Wait<Result>, key: string): Result {
  const pass = current ?? new Pass(new Evaluation('blocks'));
  if (pass.interruption) throw pass.interruption;
  if (pass.evaluation.mode === 'refuses') pass.interrupt(new EffectRefused());
  return answerOf(pass, `=${key}`, block, finish);
}

/** Whether an earlier pass had to put this computation aside. The key is asked for only if there was one. */
export function wasComputedAside(key: () => string): boolean {
  return current !== undefined && current.evaluation.passes > 1 && current.evaluation.answers.has(`=${key()}`);
}

/** Grows with each effect. Work during which it stays the same had none. */
export function effectCount(): number {
  return effectsAsked;
}

/** Long work calls this now and then, so that it hears `timeout` and signals, and has an end. */
export function checkTime(): void {
  const pass = current;
  if (pass === undefined) return;
  const { evaluation, workedMs } = pass;
  // The clock also runs while the process is suspended. One such gap must only start the work again.
  const mayStartAgain = evaluation.mode !== 'blocks' && evaluation.stretch < LIMITS.computeSeconds * 1000;
  if (workedMs < (mayStartAgain ? evaluation.stretch : LIMITS.computeSeconds * 1000)) return;
  if (!mayStartAgain) {
    throw new RunawayError(`a template or an edit computes for more than ${LIMITS.computeSeconds} seconds`);
  }
  if (pass.interruption) throw pass.interruption;
  if (evaluation.mode === 'refuses') pass.interrupt(new EffectRefused());
  evaluation.stretch *= STRETCH_GROWTH;
  // The first turn of the event loop may end before signals are read.
  pass.interrupt(new Pending(new Promise((resolve) => setTimeout(() => setImmediate(resolve)))));
}

/** The same for a loop whose turns are far quicker than reading the clock. */
export function checkTimeAtTimes(): void {
  if (++turns % TURNS_BETWEEN_CHECKS === 0) checkTime();
}

function answerOf<Result>(pass: Pass, id: string, block: Block<Result>, finish: Wait<Result>): Result {
  const { answers, signal, mode } = pass.evaluation;
  const answer = answers.get(id) ?? answerInTime(pass, block);
  if (answer) {
    answers.set(id, answer);
    return replay(answer);
  }
  if (mode === 'blocks') throw new Error('an effect was awaited outside an evaluation');
  const arrived = finish(signal).then((value) => ({ value }), failureOf);
  return pass.interrupt(new Pending(arrived.then((late) => answers.set(id, late))));
}

function answerInTime(pass: Pass, block: Block<unknown>): Answer | undefined {
  pass.evaluation.signal?.throwIfAborted();
  const started = performance.now();
  try {
    const value = block(pass.patienceMs);
    return value === undefined ? undefined : { value };
  } catch (error) {
    return failureOf(error);
  } finally {
    pass.blockedMs += performance.now() - started;
  }
}

function inPass<Result>(evaluation: Evaluation, work: () => Result): Result {
  const outer = current;
  const pass = (current = new Pass(evaluation));
  try {
    const result = work();
    if (pass.interruption) throw pass.interruption;
    return result;
  } catch (error) {
    throw pass.interruption ?? error;
  } finally {
    current = outer;
  }
}

async function untilAborted(ready: Promise<unknown>, signal: AbortSignal | undefined): Promise<void> {
  signal?.throwIfAborted();
  await new Promise<void>((resolve) => {
    const end = (): void => {
      signal?.removeEventListener('abort', end);
      resolve();
    };
    signal?.addEventListener('abort', end);
    ready.then(end, end);
  });
  signal?.throwIfAborted();
}
