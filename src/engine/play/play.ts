import type { PreparedPlay } from '../../handlers/contract.js';
import { UnreachableError } from '../../host/errors.js';
import { Batch } from '../batch.js';
import type { Run } from '../run.js';
import { runFree } from '../strategies/free.js';
import { runLinear } from '../strategies/linear.js';
import { openPlay } from './open-play.js';
import { askForVariables } from './prompts.js';
import { wayThroughPlay } from './sections.js';

/** Whether the run goes on after a play, and if not, why. */
export type PlayEnd = 'go-on' | 'all-failed' | 'too-many-failed' | 'interrupted';

export async function runPlay(run: Run, prepared: PreparedPlay, id: number): Promise<PlayEnd> {
  const { play } = prepared;
  const opened = await openPlay(run, prepared, id, await askForVariables(run, play));
  const { settings, variables, playHosts, batches } = opened;
  if (batches.length === 0) {
    run.emit({ kind: 'play-start', play: settings.info, hosts: [] });
    run.emit({ kind: 'no-hosts-matched' });
    return 'go-on';
  }

  run.filter.enterPlay(play);
  run.handlers.startPlay(prepared);
  for (const names of batches) {
    variables.roles = play.roles;
    run.emit({ kind: 'play-start', play: settings.info, hosts: names });
    // A callback may set variables when it hears of the play.
    await run.drained();
    // A vars file that cannot be read ends the run here, as in Ansible, and does not fail each host at its first task.
    for (const host of names) run.inventory.variableLayers(host, play.folder);
    const batch = new Batch(opened, names);
    await runBatch(batch);
    if (run.stop.aborted) return 'interrupted';
    if (batch.ending === 'too-many-failed') return batch.ending;
    if (batch.hosts.length === names.length && names.every((name) => playHosts.isLost(name))) return 'all-failed';
    if (batch.ending === 'end_play') break;
  }
  return 'go-on';
}

/** Finds what a play's hosts are owed, without running it. A host that cannot tell counts as failed or unreachable. */
export async function surveyPlay(run: Run, prepared: PreparedPlay, id: number): Promise<void> {
  const opened = await openPlay(run, prepared, id);
  const survey = new Batch(opened, opened.playHosts.all).hosts.map(async ({ name, handlers }) => {
    for (const fault of await handlers.records.survey()) {
      (fault instanceof UnreachableError ? run.unreachableHosts : run.failedHosts).add(name);
      run.services.warn(`what ${name} is owed is not known: ${fault.message}`);
    }
  });
  await Promise.all(survey);
}

async function runBatch(batch: Batch): Promise<void> {
  const { run, settings } = batch;
  for (const host of batch.hosts) host.cursor.restart(wayThroughPlay(batch, host));
  try {
    await (settings.info.strategy === 'linear' ? runLinear(batch) : runFree(batch));
    const reachable = run.stop.aborted ? [] : batch.hosts.filter(({ name }) => !run.unreachableHosts.has(name));
    await Promise.all(
      reachable.map(({ handlers, departure, hasFailed }) =>
        handlers.endBatch({ wentAllTheWay: !departure && !hasFailed }),
      ),
    );
  } catch (error) {
    if (!run.abort.aborted) {
      batch.halt(error);
      throw error;
    }
  } finally {
    for (const { name, handlers, departure } of batch.hosts) {
      run.handlers.drop(handlers, departure ?? batch.halting);
      if (!handlers.queue.isEmpty) run.emit({ kind: 'queue-size', host: name, waiting: 0 });
    }
  }
}
