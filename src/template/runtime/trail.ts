// The variables, macros and templates that are being rendered, outermost first. Like the call stack that it mirrors
// there is only one: rendering is synchronous, and passes through `hostvars` from one templater to another.
import { checkTime, inAnyEvaluation } from '../../effects/evaluation.js';
import { LIMITS } from '../../errors/limits.js';
import { RunawayError, UserError } from '../../errors/user-error.js';
import { Range } from '../../values/range.js';
import type { Value } from '../../values/value.js';
import { forgetMarks } from './marks.js';

export interface Visit {
  readonly name: string;
  /** The same text under the same variables can only lead to itself again. */
  readonly text?: object;
  readonly variables?: object;
}

/** A visit takes about this many times as long as a turn of a loop. */
const STEPS_OF_A_VISIT = 10;

/** Shorter lists count for less, so that `hosts = hosts + [host]` can run once for each of 10,000 hosts. */
const LONG_LIST = 50_000;

/** A step is mostly far quicker than reading the clock is, but one filter may take milliseconds. */
const STEPS_BETWEEN_CHECKS = 64;

const trail: Visit[] = [];
let steps = 0;
let stepsAtLastCheck = 0;

export function visiting<Result>(visit: Visit, work: () => Result): Result {
  const isOutermost = trail.length === 0;
  if (isOutermost) steps = stepsAtLastCheck = 0;
  else checkVisit(visit);
  trail.push(visit);
  try {
    return isOutermost ? inAnyEvaluation(work) : work();
  } catch (error) {
    // What V8 throws for a full stack, and for a string or list that it cannot hold.
    const isTooBig = isOutermost && error instanceof RangeError;
    throw isTooBig ? new RunawayError(`a template is too deep or too large: ${error.message}`) : error;
  } finally {
    trail.pop();
    if (isOutermost) forgetMarks();
  }
}

export function countSteps(count: number): void {
  steps += count;
  if (steps > LIMITS.templateSteps) throw new RunawayError(`a template takes more than ${LIMITS.templateSteps} steps`);
  if (steps - stepsAtLastCheck < STEPS_BETWEEN_CHECKS) return;
  stepsAtLastCheck = steps;
  checkTime();
}

/** Making a long list or text is work too. */
export function counted(made: Value): Value {
  if (Array.isArray(made)) countSteps(made.length / (made.length > LONG_LIST ? 8 : 32));
  else if (typeof made === 'string') countSteps(made.length >> 7);
  else if (made instanceof Range) countSteps(Math.min(made.length, LIMITS.rangeItems) >> 1);
  return made;
}

function checkVisit(visit: Visit): void {
  countSteps(STEPS_OF_A_VISIT);
  const start = visit.text ? trail.findIndex((at) => at.text === visit.text && at.variables === visit.variables) : -1;
  if (start >= 0) throw new UserError(`a variable refers to itself: ${namesFrom(start, visit)}`);
  if (trail.length < LIMITS.templateDepth) return;
  const repeat = trail.findLastIndex(({ name }) => name === visit.name);
  const names = namesFrom(repeat >= 0 ? repeat : -3, visit);
  throw new RunawayError(`variables, macros or templates are nested more than ${LIMITS.templateDepth} deep: ${names}`);
}

function namesFrom(start: number, last: Visit): string {
  return [...trail.slice(start), last].flatMap(({ name }) => name || []).join(' -> ');
}
