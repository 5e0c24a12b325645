import type { Templater } from '../../template/contract.js';
import type { RawValue } from '../../values/raw-value.js';
import { isDict } from '../../values/value.js';
import type { Visit } from '../visit.js';
import { allHold, judge } from './conditions.js';
import { interruptedBefore, mayGoOnAfter } from './interruption.js';
import { factsOf, isSet, statusOf, type Outcome } from './outcome.js';
import { shownResult } from './report.js';
import type { TaskView } from './view.js';

const DEFAULT_RETRIES = 3;
const DEFAULT_DELAY_SECONDS = 5;

/** Calls the module and judges its result, again and again under `until` or `retries`. */
export async function callUntilDone(visit: Visit, view: TaskView, call: () => Promise<Outcome>): Promise<Outcome> {
  const { task, batch, host, info } = visit;
  const { keywords } = view;
  const retries = Math.max(0, Math.trunc(keywords.number('retries') ?? (task.until.length > 0 ? DEFAULT_RETRIES : 0)));
  let mayHaveChanged = false;
  for (let attempts = 1; ; attempts++) {
    const called = await call();
    const { result } = called;
    if (called.isAborted) return called;
    if (retries > 0) result.set('attempts', BigInt(attempts));
    const templater = (): Templater => view.with(seenAfter(visit, called)).templater;
    const misjudged = judge(task, result, templater);
    // A module that failed part-way has no say on whether it changed anything.
    mayHaveChanged ||=
      isSet(result, 'changed') || (called.mayHaveChanged === true && (called.fault ?? misjudged) !== undefined);

    const isDone =
      retries === 0 || (task.until.length > 0 ? allHold(task.until, templater()) : !isSet(result, 'failed'));
    if (isDone || attempts > retries) {
      if (!isDone) result.set('attempts', BigInt(retries)).set('failed', true);
      const status = statusOf(result);
      return {
        ...called,
        status,
        mayHaveChanged,
        fault: status === 'failed' ? (misjudged ?? called.fault) : undefined,
      };
    }
    const shown = shownResult(
      new Map(result).set('retries', BigInt(retries + 1)),
      keywords.flag('no_log') ?? batch.run.settings.noLog,
    );
    batch.run.emit({ kind: 'retry', task: info, host: host.name, left: retries + 1 - attempts, result: shown });
    const delay = keywords.number('delay') ?? DEFAULT_DELAY_SECONDS;
    if (!(await mayGoOnAfter(delay < 0 ? 1 : delay, batch.run))) {
      return { ...interruptedBefore(`attempt ${attempts + 1}`, result), mayHaveChanged };
    }
  }
}

/** A task's own conditions see its result, and the facts in it. */
function seenAfter({ task, batch, host }: Visit, outcome: Outcome): [string, RawValue][] {
  const { result, effects } = outcome;
  const reported = factsOf(outcome);
  const facts = isDict(reported)
    ? Array.from(reported, ([name, value]): [string, RawValue] => [String(name), value])
    : [];
  const seen: [string, RawValue][] = task.register ? [...facts, [task.register, result]] : facts;
  if (facts.length === 0 || effects.length > 0) return seen;
  const known = batch.run.variables.storeOf(host.name).facts;
  const short = facts.map(([name, value]): [string, RawValue] => [name.replace(/^ansible_(?!local$)/, ''), value]);
  return [...seen, ['ansible_facts', new Map([...known, ...short])]];
}
