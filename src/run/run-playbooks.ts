import { runPlay, type PlayEnd } from '../engine/play/play.js';
import { preparePlay, type PreparedPlay } from '../engine/play/prepared-play.js';
import type { Run } from '../engine/run.js';
import { findPlaybook, loadPlaybook, loadPlaybookDocument } from '../playbook/load-playbook.js';
import { withSecretsMasked } from './masked-run.js';
import { openProject, type OpenProject } from './open-project.js';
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
export function runPlaybooks(request: RunRequest): Promise<number> {
  return withSecretsMasked(request, async (masked) => {
    const { playbooks, document, settings } = masked;
    if (document === undefined) for (const name of playbooks) findPlaybook(name, settings.cwd, masked);
    const project = await openProject(masked);
    try {
      return await runProject(project.plugins.following(masked), project);
    } finally {
      await project.plugins.close();
    }
  });
}

async function runProject(request: RunRequest, project: OpenProject): Promise<number> {
  const { document, inquiries = [], explain, repeatCommand = ['conn3x-playbook', ...request.playbooks] } = request;
  const { sources, plugins } = project;
  const playbooks = request.playbooks.map((name): PreparedPlaybook => {
    const { path, plays } =
      document === undefined ? loadPlaybook(name, sources) : loadPlaybookDocument(document, name, sources);
    return { name, path, plays: plays.map((play) => preparePlay(play, project)) };
  });
  const plays = playbooks.flatMap((playbook) => playbook.plays);
  const run = startRun(request, project, plays);
  const runsTasks = inquiries.length === 0;
  await plugins.prepare(
    run,
    plays.map(({ play }) => play),
    { runsTasks },
  );
  if (runsTasks) await checkBeforeRun(run, plays);
  try {
    if (runsTasks) return await runEach(run, playbooks);
    return await (
      await import('./inquiries/answer.js')
    ).answerInquiries(run, inquiries, playbooks, { explain, plugins });
  } finally {
    await run.pool.close();
    run.emit({ kind: 'run-end', handlers: run.handlers.close(repeatCommand, { ranPlays: runsTasks }) });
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
