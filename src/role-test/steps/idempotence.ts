import type { HandlerCoverage } from '../../engine/events.js';
import { describePosition } from '../../errors/position.js';
import { isCensored } from '../../report/console/shown-result.js';
import { shownDiffs } from '../../report/console/diff-text.js';
import { hasChanged, type Recording, type ResultEvent } from '../playbook-runner.js';
import type { Problem } from '../verdict.js';

/** The tasks that changed something in a second converge. A handler that one of them set off is not itself at fault. */
export function tasksChangedAgain(recording: Recording): Problem[] {
  const changed = recording.results.filter(hasChanged);
  const ofTasks = changed.filter(({ task }) => !task.isHandler);
  const results = ofTasks.length > 0 ? ofTasks : changed;
  const tasks = new Map(results.filter(({ kind }) => kind === 'host-result').map(({ task }) => [task.id, task]));
  return [...tasks.values()].map(({ id, name, position }) => {
    const own = results.filter(({ task }) => task.id === id);
    const hosts = [...new Set(own.map(({ host }) => host))];
    const handlers = handlersNotifiedBy(id, recording).filter(({ outcome }) => outcome !== 'skipped');
    const diffs = own.filter(({ host }) => host === hosts[0]).flatMap(shownDiffs);
    return {
      subject: name,
      position,
      diffs,
      details: [
        `changed again on: ${hosts.join(', ')}`,
        ...(diffs.length === 0 ? [whyNoDiff(own)] : []),
        ...(handlers.length > 0
          ? [`would run on every run: ${handlers.map(({ handler }) => handler).join(', ')}`]
          : []),
      ],
    };
  });
}

/** The handlers that a task notified, and those that they notified in turn. */
export function handlersNotifiedBy(taskId: number, { coverage, results }: Recording): HandlerCoverage[] {
  const causes = new Set([taskId]);
  const reached = new Set<HandlerCoverage>();
  for (const cause of causes) {
    for (const handler of coverage.filter(({ notifiers }) => notifiers.includes(cause))) {
      reached.add(handler);
      const place = describePosition(handler.position);
      for (const { task } of results)
        if (task.isHandler && describePosition(task.position) === place) causes.add(task.id);
    }
  }
  return coverage.filter((handler) => reached.has(handler));
}

function whyNoDiff(results: readonly ResultEvent[]): string {
  if (results.some(({ result }) => isCensored(result))) return 'no diff: it is hidden by no_log';
  const isCommand = results.some(({ task }) => ['command', 'shell', 'raw', 'script'].includes(task.builtin ?? ''));
  return isCommand
    ? 'no diff: a command always counts as a change, unless it has changed_when, creates or removes'
    : 'no diff';
}
