import type { PreparedPlay } from '../../engine/play/prepared-play.js';
import { unknownModules } from '../../engine/play/unknown-modules.js';
import type { Run } from '../../engine/run.js';
import { staticTasksOf } from '../../playbook/outline.js';
import type { Plugins } from '../../plugins/plugins.js';
import { refusalOf, reportFindings, surelyMissing } from '../preflight.js';
import type { Inquiry } from '../request.js';
import type { PreparedPlaybook } from '../run-playbooks.js';
import { compatReport } from './compat.js';
import { explainVariable } from './explain/explain.js';
import { handlerGraph } from './handler-graph.js';
import { playbookListing } from './listing.js';
import { surveyOwed } from './owed.js';

const LISTINGS: readonly Inquiry[] = ['syntax-check', 'list-hosts', 'list-tasks', 'list-tags', 'list-handlers'];
const SOMETHING_IS_MISSING = 4;

/** Answers the flags that run no task, and gives the exit code. */
export async function answerInquiries(
  run: Run,
  inquiries: readonly Inquiry[],
  playbooks: readonly PreparedPlaybook[],
  { explain: explained = [], plugins }: { readonly explain: readonly string[] | undefined; readonly plugins: Plugins },
): Promise<number> {
  const asked = new Set(inquiries);
  const plays = playbooks.flatMap((playbook) => playbook.plays);
  const print = (lines: readonly string[]): void => run.emit({ kind: 'message', text: lines.join('\n'), verbosity: 0 });

  if (asked.has('syntax-check')) for (const play of plays) await checkSyntax(run, play);
  if (asked.has('syntax-check') || run.settings.strictHandlers) reportFindings(run, plays, () => true);
  if (LISTINGS.some((inquiry) => asked.has(inquiry))) {
    for (const playbook of playbooks) print(playbookListing(run, playbook, asked));
  }
  if (asked.has('graph-handlers')) print(handlerGraph(plays));
  for (const name of explained) print(explainVariable(run, plays, name));

  let code = 0;
  if (asked.has('check-compat')) {
    const { lines, isComplete } = await compatReport(run, plays, plugins);
    print(lines);
    if (!isComplete) code = SOMETHING_IS_MISSING;
  }
  if (asked.has('list-owed') || asked.has('forget-owed'))
    code ||= await surveyOwed(run, plays, { forgets: asked.has('forget-owed') });
  return code;
}

/** Ansible's check fails for a module that it cannot find, and looks at neither arguments nor templates. */
async function checkSyntax(run: Run, play: PreparedPlay): Promise<void> {
  const { outline } = play;
  const refused = unknownModules(staticTasksOf(outline), play.play, run.sources).find(({ cure }) => cure !== 'unknown');
  if (refused) throw refused.error;
  for (const missing of await surelyMissing(run, play)) {
    if (missing.isUnresolved) throw refusalOf(missing);
    run.services.warn(`a run will be refused: ${missing.reason}`, missing.position);
  }
  for (const { error } of unknownModules(
    outline.tasks.map(({ task }) => task),
    play.play,
    run.sources,
  )) {
    run.services.warn(`this task will fail: ${error.message}${error.hint ? ` (${error.hint})` : ''}`, error.position);
  }
  for (const { error, task } of outline.closedIncludes) {
    if (error) run.services.warn(`this include will fail: ${error.message}`, error.position ?? task.position);
  }
}
