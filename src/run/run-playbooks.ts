import { runPlay, type PlayEnd } from '../engine/play/play.js';
import { preparePlay, type PreparedPlay } from '../engine/play/prepared-play.js';
import type { Run } from '../engine/run.js';
import { findPlaybook, loadPlaybook } from '../playbook/load-playbook.js';
import { openProject } from './open-project.js';
import { checkBeforeRun } from './preflight.js';
import type { RunRequest } from './request.js';
import { startRun } from './start-run.js';

export interface PreparedPlaybook {
  /** As the operator gave it. */
  readonly name: string;
  readonly path: string;
  readonly plays: readonly PreparedPlay[];
}

const EXIT = { ok: 0, failed: 2, unreachable: 4, interrupted: 99 } as const;

/**
 * Does all that one call of `conn3x-playbook` asks for, and gives its exit code.
 * A fault that ends the run is thrown as a `UserError`, after the account of the run's handlers has been given.
 */
export async function runPlaybooks(request: RunRequest): Promise<number> {
  for (const name of request.playbooks) findPlaybook(name, process.cwd(), request);
  const run = startRun(request, await openProject(request));
  const playbooks = request.playbooks.map((name): PreparedPlaybook => {
    const { path, plays } = loadPlaybook(name, run.sources);
    return { name, path, plays: plays.map((play) => preparePlay(play, run)) };
  });
  const plays = playbooks.flatMap((playbook) => playbook.plays);
  const { inquiries = [], repeatCommand = ['conn3x-playbook', ...request.playbooks] } = request;
  if (inquiries.length === 0) await checkBeforeRun(run, plays);
  try {
    if (inquiries.length === 0) return await runEach(run, playbooks);
    return await (await import('./inquiries/answer.js')).answerInquiries(run, inquiries, playbooks);
  } finally {
    await run.pool.close();
    const account = run.accountant.close(run.journals.owed, plays, repeatCommand);
    run.emit({ kind: 'run-end', handlers: inquiries.length === 0 ? account : { ...account, plan: undefined } });
  }
}

/** A playbook in which a host fails is the last. */
async function runEach(run: Run, playbooks: readonly PreparedPlaybook[]): Promise<number> {
  let lastPlayId = 0;
  for (const { path, plays } of playbooks) {
    run.emit({ kind: 'playbook-start', path, playCount: plays.length });
    let end: PlayEnd = 'go-on';
    for (const play of plays) {
      end = await runPlay(run, play, ++lastPlayId);
      if (end !== 'go-on') break;
    }
    run.emit({ kind: 'recap', hosts: run.stats.hosts, customStats: run.stats.custom });
    const code = exitCode(run, end);
    if (code !== EXIT.ok) return code;
  }
  const { unmatchedStart } = run.filter;
  if (unmatchedStart !== undefined) {
    run.services.warn(`--start-at-task found no task "${unmatchedStart}"; it sees imports, but not includes`);
  }
  return EXIT.ok;
}

function exitCode({ failedHosts, unreachableHosts }: Run, end: PlayEnd): number {
  if (end === 'interrupted') return EXIT.interrupted;
  if (end === 'too-many-failed') return EXIT.failed;
  return unreachableHosts.size > 0 ? EXIT.unreachable : failedHosts.size > 0 ? EXIT.failed : EXIT.ok;
}
