import type { PreparedPlay } from '../contract.js';
import type { Miss } from '../report.js';
import { identifyHandler } from './identity.js';
import type { Debt } from './journal.js';
import type { Journals } from './journals.js';
import { belongsTo } from './twins.js';

export interface RunEnd {
  readonly plays: readonly PreparedPlay[];
  /** Its tasks really ran, as they do not under `--check`, `--handlers-only` or `--list-owed`. */
  readonly ranTasks: boolean;
  /** The hosts that a failure or an interruption kept from the end of the run. */
  readonly cutShort: ReadonlySet<string>;
  /** The files of records whose handlers are listed as dropped. */
  readonly dropped: ReadonlySet<string>;
}

/** What the hosts are owed when a run ends, each with its reason and what makes up for it. */
export function stillOwed(journals: Journals, end: RunEnd): Miss[] {
  const orphans = new Map(
    journals.hosts.flatMap((host) => journals.orphansNear(host)).map((debt) => [debt.file, debt]),
  );
  const finder = new HandlerFinder(end.plays);
  const own = journals.hosts.flatMap((host) => journals.owedTo(host)).filter(({ file }) => !end.dropped.has(file));
  return [
    ...own.map((debt) => describe(debt, finder.find(debt), end)),
    ...[...orphans.values()].flatMap((debt) => {
      const place = finder.find(debt);
      return place.hasTask ? [asOrphan(describe(debt, place, end), journals.residentsOf(debt.journal))] : [];
    }),
  ];
}

interface Place {
  readonly found: Miss['found'];
  readonly hasTask: boolean;
}

/** Many hosts are owed the same, and finding it takes a digest of every task. */
class HandlerFinder {
  private readonly known = new Map<string, Place>();

  constructor(private readonly plays: readonly PreparedPlay[]) {}

  find({ record }: Debt): Place {
    const key = JSON.stringify([record.owed.digest, record.task, record.via[0]]);
    let place = this.known.get(key);
    if (place === undefined) {
      const withTask = this.plays.filter((play) => belongsTo(record, play));
      const [found] = [...withTask, ...this.plays].flatMap((play) => {
        const handler = play.fullTable.handlers.findLast(
          (each) => identifyHandler(each, play.play).digest === record.owed.digest,
        );
        return handler ? [{ handler, play }] : [];
      });
      this.known.set(key, (place = { found, hasTask: withTask.length > 0 }));
    }
    return place;
  }
}

function describe(debt: Debt, place: Place, end: RunEnd): Miss {
  const { owed, task, since, by } = debt.record;
  const { found } = place;
  const handler = found?.handler.title ?? owed.name;
  return { host: debt.host, handler, task: task.name, isOwed: true, since, by, found, ...reasonOf(debt, place, end) };
}

function reasonOf(
  { record, isOpen, left, host }: Debt,
  { found, hasTask }: Place,
  end: RunEnd,
): Pick<Miss, 'why' | 'remedy'> {
  const retry = end.ranTasks && hasTask && end.cutShort.has(host);
  if (isOpen) return { why: 'it is open: another run is still at work there', remedy: 'none' };
  if (left) return { why: left.why, remedy: left.needsNotify ? 'notify' : 'none' };
  if (retry) return { why: 'it is owed until a run gets past that task', remedy: 'retry' };
  if (found === undefined && !hasTask) {
    const owner = `${record.owed.owner.replace(' ', ' "')}"`;
    return { why: `no play here has that ${record.owedTo} of the ${owner}; --forget-owed clears it`, remedy: 'none' };
  }
  if (!hasTask) return { why: 'no play here has that task: it was renamed or removed', remedy: 'notify' };
  return { why: 'it is owed until a run gets past that task', remedy: 'notify' };
}

/** Only where one host of the run is that machine can it be told what the name has become. */
function asOrphan(miss: Miss, [resident, other]: readonly string[]): Miss {
  const why = `it is owed under the name "${miss.host}", which the inventory does not have`;
  if (resident !== undefined && other === undefined) {
    return { ...miss, host: resident, why, remedy: miss.remedy === 'none' ? 'none' : 'notify' };
  }
  return { ...miss, why: `${why}; --notify runs it for the host that has taken its place`, remedy: 'none' };
}
