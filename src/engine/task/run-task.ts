import { attemptOr } from '../../errors/attempt.js';
import type { Loop } from '../../playbook/tree.js';
import type { RawValue } from '../../values/raw-value.js';
import { isDict } from '../../values/value.js';
import { Bookkeeper } from '../durable/bookkeeper.js';
import type { Visit } from '../visit.js';
import { allHold } from './conditions.js';
import { interruptedBefore, mayGoOnAfter } from './interruption.js';
import { afterChanges, runItem, withLeniency } from './item.js';
import { Lookahead } from './lookahead.js';
import { expandLoop, labelOf, loopControl, sumUp, type LoopItem } from './loop.js';
import { notifyFor } from './notify.js';
import { factsOf, outcomeOfError, type Outcome } from './outcome.js';
import { HIDDEN_LABEL, reportItem } from './report.js';

/** Runs a task on a host, through all of its loop, and queues what it notifies. */
export async function runTask(visit: Visit): Promise<Outcome> {
  const { batch, host, info } = visit;
  batch.run.emit({ kind: 'host-start', task: info, host: host.name });
  const books = Bookkeeper.for(visit);
  let outcome = await runItems(visit, books).catch((error: unknown) => failure(visit, error));
  await books?.close(outcome).catch((error: unknown) => (outcome = failure(visit, error, outcome)));
  notifyFor(visit, outcome, books);
  return outcome;
}

async function runItems(visit: Visit, books: Bookkeeper | undefined): Promise<Outcome> {
  const { task, view } = visit;
  if (task.loop === undefined) return runItem(visit, view, undefined, books);
  const items = expandLoop(task.loop, view);
  if (!Array.isArray(items)) return withLeniency(items, view);
  books?.expect(items);
  return sumUp(await runLoop(visit, task.loop, items, books));
}

async function runLoop(visit: Visit, loop: Loop, items: LoopItem[], books: Bookkeeper | undefined): Promise<Outcome[]> {
  const { task, batch } = visit;
  const outcomes: Outcome[] = [];
  // An item sees the result of the one before it, and the variables that all before it have set.
  const carried = new Map<string, RawValue>();
  const pause = loopControl(loop, visit.view).number('pause') ?? 0;
  const lookahead = Lookahead.for(visit, items, books);
  for (const [index, item] of items.entries()) {
    const mayStart = index === 0 || (await mayGoOnAfter(pause, batch.run));
    const view = visit.view.with([...carried, ...item.variables]);
    const ran = mayStart
      ? await runItem(visit, view, item, books, await lookahead?.idlePlan(index, item))
      : withLeniency(interruptedBefore(`item ${index + 1} of ${items.length}`), view);
    lookahead?.note(ran);
    for (const [name, value] of item.variables) ran.result.set(name, value);
    const after = task.register ? view.with([[task.register, ran.result]]) : view;
    const outcome = { ...ran, item: item.item, label: ran.noLog ? HIDDEN_LABEL : labelOf(loop, after, item) };
    outcomes.push(outcome);
    reportItem(visit, outcome);
    if (outcome.isInterrupted) break;

    for (const [name, value] of variablesSetBy(outcome)) carried.set(name, value);
    if (task.register) carried.set(task.register, outcome.result);
    if (loop.breakWhen.length > 0 && allHold(loop.breakWhen, view.with(carried).templater)) break;
  }
  return outcomes;
}

function variablesSetBy(outcome: Outcome): [string, RawValue][] {
  const { effects, factsHost } = outcome;
  if (factsHost !== undefined) return [];
  const set = effects.flatMap((effect) =>
    effect.kind === 'set-facts' || effect.kind === 'include-vars' ? [...effect.variables] : [],
  );
  const facts = factsOf(outcome);
  const reported =
    set.length === 0 && isDict(facts) ? [...facts].filter(([name]) => !/^ansible_|^conn3x_/.test(String(name))) : [];
  return [...set, ...reported].map(([name, value]) => [String(name), value]);
}

function failure(visit: Visit, error: unknown, before?: Outcome): Outcome {
  const outcome = { ...afterChanges(outcomeOfError(error), visit.changesBegun > 0), noLog: before?.noLog };
  return attemptOr<Outcome>(outcome, () => withLeniency(outcome, visit.view));
}
