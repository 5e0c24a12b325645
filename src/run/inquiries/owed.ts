import { surveyPlay } from '../../engine/play/play.js';
import type { PreparedPlay } from '../../engine/play/prepared-play.js';
import type { Run } from '../../engine/run.js';
import { oneLine } from '../../report/printable.js';

/** Asks every host that the plays could act on. The account at the end of the run lists what is then still owed. */
export async function surveyOwed(
  run: Run,
  plays: readonly PreparedPlay[],
  { forgets }: { forgets: boolean },
): Promise<number> {
  const { durable } = run.handlers;
  const say = (text: string): void => run.emit({ kind: 'message', text: oneLine(text), verbosity: 0 });
  for (const [index, play] of plays.entries()) await surveyPlay(run, play, index + 1);
  if (forgets && !run.options.check) for (const line of await durable.forget()) say(line);

  const { faults } = durable;
  for (const fault of faults) run.services.warn(fault);
  if (run.unreachableHosts.size > 0) return 4;
  if (run.failedHosts.size > 0 || faults.length > 0) return 2;
  if (durable.stillOwed({ ranPlays: false, ranTasks: false, cutShort: new Set() }).length === 0)
    say('Nothing is owed.');
  return 0;
}
