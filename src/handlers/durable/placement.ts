import type { Task } from '../../playbook/tree.js';
import type { PreparedPlay } from '../contract.js';
import type { Handler } from '../handler.js';
import { identifyHandler, identifyTask, type TaskIdentity } from './identity.js';
import type { DebtRecord } from './records.js';
import { marksOfPlay } from './twins.js';

/** Where in a run's playbooks a record belongs, as far as can be told before they run. */
export interface Placement {
  /** Some play has its task, or an include behind which that may lie. */
  readonly hasTask: boolean;
  /** The plays with its task, or else those with its handler. Mostly there is one. */
  readonly plays: readonly PreparedPlay[];
  /** Its task is here, but in a play of another name and with other vars, as when two playbooks use one role. */
  readonly isOfOtherPlay: boolean;
  /** In the first of those plays. */
  readonly task: Task | undefined;
  readonly handler: Handler | undefined;
  /** The handler exists only once an include has run. */
  readonly isIncluded: boolean;
  /** Several includes bring it, so only the record's own may run it. */
  readonly hasTwins: boolean;
}

/** Many hosts are owed the same, and placing a record takes a digest of every task. */
export class Placements {
  private readonly known = new Map<string, Placement>();

  constructor(private readonly plays: readonly PreparedPlay[]) {}

  of(record: DebtRecord): Placement {
    const key = JSON.stringify([record.owed.digest, record.task, record.via]);
    const placement = this.known.get(key) ?? this.find(record);
    this.known.set(key, placement);
    return placement;
  }

  private find(record: DebtRecord): Placement {
    const { task, via, owed } = record;
    const outermost = via[0] ?? task;
    const handlersIn = ({ play, fullTable }: PreparedPlay): Handler[] =>
      fullTable.handlers.filter((handler) => identifyHandler(handler, play).digest === owed.digest);
    const withTask = this.plays.filter(
      (play) => taskIn(play, outermost) && (taskIn(play, task) || play.outline.closedIncludes.length > 0),
    );
    let plays = withTask.length > 0 ? withTask : this.plays.filter((play) => handlersIn(play).length > 0);
    let isOfOtherPlay = withTask.length > 0 && outermost.marks?.playVars !== undefined;
    for (const mark of ['play', 'playVars'] as const) {
      const alike = plays.filter(({ play }) => marksOfPlay(play)[mark] === outermost.marks?.[mark]);
      if (alike.length > 0) [plays, isOfOtherPlay] = [alike, false];
    }
    const [first] = plays;
    const handlers = first ? handlersIn(first) : [];
    const handler = handlers.at(-1);
    const isIncluded = via.length > 0 && !(handler && first?.play.handlers.includes(handler.task));
    const hasTwins =
      isIncluded && (handlers.length > 1 || via.some(({ item, telling }) => item || telling?.includes('vars')));
    return {
      hasTask: withTask.length > 0,
      plays,
      isOfOtherPlay,
      task: first && taskIn(first, task),
      handler,
      isIncluded,
      hasTwins,
    };
  }
}

function taskIn({ play, outline }: PreparedPlay, { digest }: TaskIdentity): Task | undefined {
  return outline.tasks.find(({ task }) => identifyTask(task, play).digest === digest)?.task;
}
