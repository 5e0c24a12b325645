import { surveyJournals } from '../../engine/durable/survey.js';
import type { PreparedPlay } from '../../engine/play/prepared-play.js';
import type { Run } from '../../engine/run.js';
import type { Journal } from '../../handlers/journal/journal.js';
import { oneLine } from '../../report/printable.js';

/** Reads every journal that the plays could use. The account at the end of the run lists what is then still owed. */
export async function seeToDebts(run: Run, plays: readonly PreparedPlay[], forgets: boolean): Promise<number> {
  const say = (text: string): void => run.emit({ kind: 'message', text: oneLine(text), verbosity: 0 });
  for (const play of plays) await surveyJournals(run, play);
  const journals = run.journals.all;
  if (forgets && !run.options.check) await Promise.all(journals.map((journal) => forget(journal, say)));

  const isUnclear = run.failedHosts.size > 0 || journals.some(({ fault }) => fault);
  if (run.unreachableHosts.size > 0) return 4;
  if (!isUnclear && run.journals.owed.length === 0) say('Nothing is owed.');
  return isUnclear ? 2 : 0;
}

/** A debt that is open belongs to a run that is still at work, and is left to it. */
async function forget(journal: Journal, say: (text: string) => void): Promise<void> {
  const { host, folder } = journal;
  const debts = journal.debts.filter(({ isOpen }) => !isOpen);
  const unreadable = [...journal.unreadable.keys()];
  await journal.strike(debts);
  await journal.discardUnreadable();
  for (const { record } of debts) say(`${host}: forgot "${record.owed.name}", notified by "${record.task.name}"`);
  for (const file of unreadable) say(`${host}: removed ${folder}/${file}`);
}
