import type { Miss } from '../report.js';
import type { RunRecords } from './host-journals.js';
import type { Debt } from './journal.js';
import type { Placement } from './placement.js';

export interface RunEnd {
  /** It went through its plays, as it does not for `--list-owed`. */
  readonly ranPlays: boolean;
  /** Its tasks really ran, as they do not under `--check` or `--handlers-only` either. */
  readonly ranTasks: boolean;
  /** The hosts that a failure or an interruption kept from the end of the run. */
  readonly cutShort: ReadonlySet<string>;
}

const FORGET = '--forget-owed clears it';

/** What the hosts are owed when a run ends, but for the files in `dropped`, each with its reason and its remedy. */
export function stillOwed({ journals, placements }: RunRecords, dropped: ReadonlySet<string>, end: RunEnd): Miss[] {
  const describe = (debt: Debt): Miss => {
    const { owed, task, since, by } = debt.record;
    const placement = placements.of(debt.record);
    const {
      handler,
      plays: [play],
    } = placement;
    const found = handler && play && { handler, play };
    const title = handler?.title ?? owed.name;
    return {
      host: debt.host,
      handler: title,
      task: task.name,
      isOwed: true,
      since,
      by,
      found,
      ...reasonOf(debt, placement, end),
    };
  };
  const own = journals.hosts.flatMap((host) => journals.owedTo(host));
  const orphans = new Map(
    journals.hosts.flatMap((host) => journals.orphansNear(host)).map((debt) => [debt.file, debt]),
  );
  return [
    ...own.filter(({ file }) => !dropped.has(file)).map(describe),
    ...[...orphans.values()]
      .filter(({ file, record }) => !dropped.has(file) && placements.of(record).hasTask)
      .map((debt) => asOrphan(describe(debt), debt.record.delegated ? [] : journals.residentsOf(debt.journal))),
  ];
}

function reasonOf(debt: Debt, placement: Placement, end: RunEnd): Pick<Miss, 'why' | 'remedy'> {
  const { record, isOpen, left, host, isInReach } = debt;
  const { hasTask, plays, handler, isIncluded } = placement;
  const untilTask = 'it is owed until a run gets past that task';
  if (isOpen) return { why: 'it is open: another run is still at work there', remedy: 'none' };
  if (left) return left;
  if (placement.isOfOtherPlay) {
    return {
      why: 'a play of another name and with other vars left it; a run of that play runs it, and so does --notify',
      remedy: 'none',
    };
  }
  if (end.ranTasks && hasTask && end.cutShort.has(host)) return { why: untilTask, remedy: 'retry' };
  // A task such as a migration may stand under `when: result is changed`, and the handler must not overtake it.
  if (!end.ranPlays && hasTask && placement.task?.register !== undefined) return { why: untilTask, remedy: 'retry' };
  if (handler === undefined && !hasTask) {
    const owner = `${record.owed.owner.replace(' ', ' "')}"`;
    return { why: `no play here has that ${record.owedTo} of the ${owner}; ${FORGET}`, remedy: 'none' };
  }
  if (end.ranPlays && isIncluded && !isInReach && !end.cutShort.has(host)) {
    const why = `this run did not come to that task's include, or its item or vars were edited; a run that does runs it, and ${FORGET}`;
    return { why, remedy: 'none' };
  }
  const why = hasTask ? untilTask : 'no play here has that task: it was renamed or removed';
  if (plays.length > 1)
    return { why: `${why}; several plays have that handler, so choose one with --notify-play`, remedy: 'none' };
  return { why, remedy: 'notify' };
}

/** Only where one host of the run is that machine can it be told what the name has become. */
function asOrphan(miss: Miss, [resident, other]: readonly string[]): Miss {
  const why = `it is owed under the name "${miss.host}", which the inventory does not have`;
  if (resident === undefined) return { ...miss, why: `${why}; a run with a host of that name runs it`, remedy: 'none' };
  if (other) return { ...miss, why: `${why}; --notify runs it for the host that has taken its place`, remedy: 'none' };
  return {
    ...miss,
    host: resident,
    why,
    remedy: miss.remedy === 'none' && miss.found === undefined ? 'none' : 'notify',
  };
}
