import type { RawDict } from '../../values/raw-value.js';
import { sharedList } from '../../vars/magic.js';
import { Batch, type OpenPlay } from '../batch.js';
import { closeBooks } from '../durable/sweep.js';
import { Keywords } from '../keywords.js';
import { batchesOf, hostsOfPlay, inPlayOrder } from './play-hosts.js';
import { readPlaySettings } from './play-settings.js';
import type { PreparedPlay } from './prepared-play.js';
import { Roster } from './roster.js';
import type { Run } from '../run.js';
import { wayThroughPlay } from './sections.js';
import { runFree } from '../strategies/free.js';
import { runLinear } from '../strategies/linear.js';
import { PlayVariables } from '../../vars/play-variables.js';
import { askForVariables } from './prompts.js';

/** Whether the run goes on after a play, and if not, why. */
export type PlayEnd = 'go-on' | 'all-failed' | 'too-many-failed' | 'interrupted';

export async function runPlay(run: Run, prepared: PreparedPlay, id: number): Promise<PlayEnd> {
  const { play } = prepared;
  const opened = openPlay(run, prepared, id, await askForVariables(run, play));
  const { settings, variables, keywords, roster } = opened;
  const hosts = inPlayOrder(roster.all, play, keywords);
  if (hosts.length === 0) {
    run.emit({ kind: 'play-start', play: settings.info, hosts });
    run.emit({ kind: 'no-hosts-matched' });
    return 'go-on';
  }

  await run.filter.enterPlay(play);
  run.journals.startPlay();
  run.accountant.expect(prepared.fullTable.handlers);
  for (const names of batchesOf(hosts, play, keywords)) {
    variables.roles = play.publicRoles;
    variables.privateRoles = [];
    run.emit({ kind: 'play-start', play: settings.info, hosts: names });
    // A vars file that cannot be read ends the run here, as in Ansible, and does not fail each host at its first task.
    for (const host of names) run.inventory.variableLayers(host, play.folder);
    const batch = new Batch(opened, names);
    await runBatch(batch);
    if (run.stop.aborted) return 'interrupted';
    if (batch.ending === 'too-many-failed') return batch.ending;
    if (batch.hosts.length === names.length && names.every((name) => roster.isLost(name))) return 'all-failed';
    if (batch.ending === 'end_play') break;
  }
  return 'go-on';
}

/** Renders a play's own keywords, and finds its hosts. */
export function openPlay(run: Run, prepared: PreparedPlay, id: number, prompted: RawDict = new Map()): OpenPlay {
  const { play } = prepared;
  const variables = new PlayVariables(run.variables, play, play.publicRoles, prompted);
  const keywords = Keywords.ofPlay(play, variables.templater(undefined, play.scope));
  const settings = readPlaySettings(play, id, keywords, run);
  const roster = new Roster(sharedList(hostsOfPlay(keywords, run.inventory, run.options.limit)), run);
  variables.hosts = roster;
  return { run, prepared, settings, variables, keywords, roster };
}

async function runBatch(batch: Batch): Promise<void> {
  const { run, settings } = batch;
  for (const host of batch.hosts) host.cursor.restart(wayThroughPlay(batch, host));
  try {
    await (settings.info.strategy === 'linear' ? runLinear(batch) : runFree(batch));
    if (!run.stop.aborted) await closeBooks(batch);
  } catch (error) {
    if (!run.abort.aborted) {
      batch.halt(error);
      throw error;
    }
  } finally {
    for (const host of batch.hosts) {
      run.accountant.drop(host, batch.table, host.leftBecause ?? batch.haltedBecause);
      if (!host.queue.isEmpty) run.emit({ kind: 'queue-size', host: host.name, waiting: 0 });
    }
  }
}
