import { attemptOr } from '../../errors/attempt.js';
import { UserError } from '../../errors/user-error.js';
import { UnreachableError } from '../../host/errors.js';
import { Batch } from '../batch.js';
import { openPlay } from '../play/play.js';
import type { PreparedPlay } from '../play/prepared-play.js';
import type { Run } from '../run.js';
import { TaskView } from '../task/view.js';
import { distinctlyPlaced, placingTasks } from './sweep.js';

/** Reads the journals of a play's hosts without running it: wherever a task of it may have left debts. */
export async function surveyJournals(run: Run, prepared: PreparedPlay): Promise<void> {
  const opened = openPlay(run, prepared, 0);
  const batch = new Batch(opened, opened.roster.all);
  const tasks = distinctlyPlaced([prepared.play.gatherFacts, ...placingTasks(batch, prepared.outline.tasks)]);
  const views = batch.hosts.flatMap((host) =>
    tasks.flatMap((task) => attemptOr([], () => [placed(TaskView.of(batch, host, task))])),
  );
  await Promise.all(views.map((view) => run.journals.open(view).catch((error: unknown) => report(view, error))));
}

/** Throws for a task whose machine or user depends on what the run would find out. */
function placed(view: TaskView): TaskView {
  view.target();
  return view;
}

function report({ batch: { run }, host }: TaskView, error: unknown): void {
  if (!(error instanceof UserError || error instanceof UnreachableError)) throw error;
  (error instanceof UserError ? run.failedHosts : run.unreachableHosts).add(host);
  run.services.warn(`what ${host} is owed is not known: ${error.message}`);
}
