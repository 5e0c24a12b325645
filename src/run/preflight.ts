import { Keywords } from '../engine/keywords.js';
import { hostsOfPlay } from '../engine/play-hosts.js';
import { strategyOf } from '../engine/play-settings.js';
import type { PreparedPlay } from '../engine/prepared-play.js';
import { mayAnswer } from '../engine/requested-handlers.js';
import type { Run } from '../engine/run.js';
import { PlayVariables } from '../engine/variables/play-variables.js';
import { attemptOr } from '../errors/attempt.js';
import { didYouMean } from '../errors/suggest.js';
import { LoadError, UserError } from '../errors/user-error.js';
import { findingsOf, type Finding } from '../handlers/findings.js';
import { usesOfTask } from './uses.js';

/** Refuses, before any host is touched, what would stop the run half-way through a fleet. */
export async function checkBeforeRun(run: Run, plays: readonly PreparedPlay[]): Promise<void> {
  for (const play of plays) {
    const strategy = attemptOr(undefined, () => playKeywords(run, play).text('strategy') ?? run.settings.strategy);
    if (strategy !== undefined) strategyOf(play.play, strategy);
  }
  await refuseMissing(run, plays, (play) => run.filter.unmatchedStart === undefined && hasHosts(run, play));
  reportFindings(run, plays, ({ warnsAlways }) => warnsAlways);
  for (const name of run.options.notify) checkRequested(run, plays, name);
}

/** Only what is sure to be reached and to fail its host is refused, since roles name modules for other systems. */
export async function refuseMissing(
  run: Run,
  plays: readonly PreparedPlay[],
  willRun: (play: PreparedPlay) => boolean,
): Promise<void> {
  for (const prepared of plays) {
    for (const { task, includes, unguarded } of prepared.outline.tasks) {
      if (!unguarded || ![task, ...includes].every((step) => run.filter.selects(step))) continue;
      const missing = (await usesOfTask(task, prepared.play, run)).find(
        (use) => use.support === 'missing' && use.isCertain,
      );
      if (missing && willRun(prepared)) throw new LoadError(missing.reason ?? missing.name, missing);
    }
  }
}

export function reportFindings(run: Run, plays: readonly PreparedPlay[], isShown: (finding: Finding) => boolean): void {
  const findings = plays.flatMap(({ outline, fullTable }) => findingsOf(outline, fullTable));
  const [refused, ...others] = run.settings.strictHandlers ? findings.filter(({ isFault }) => isFault) : [];
  for (const finding of findings) {
    if (finding === refused || !(isShown(finding) || others.includes(finding))) continue;
    const { message, position, hint } = finding;
    run.emit({ kind: 'warning', message, position, hint });
  }
  if (refused) throw new LoadError(refused.message, refused);
}

export function playKeywords(run: Run, { play }: PreparedPlay): Keywords {
  return Keywords.ofPlay(play, new PlayVariables(run, play, play.publicRoles).templater(undefined, play.scope));
}

function hasHosts(run: Run, prepared: PreparedPlay): boolean {
  const hosts = (): string[] =>
    hostsOfPlay(prepared.play, playKeywords(run, prepared), run.inventory, run.options.limit);
  return attemptOr([], hosts).length > 0;
}

function checkRequested(run: Run, plays: readonly PreparedPlay[], name: string): void {
  if (plays.some(({ fullTable }) => fullTable.answer(name).length > 0)) return;
  const message = `--notify: no play has a handler that is named or listens to "${name}"`;
  const hint = didYouMean(
    name,
    plays.flatMap(({ fullTable }) => fullTable.addresses()),
  );
  if (hint !== undefined || !plays.some((play) => mayAnswer(play, name))) throw new UserError(message, { hint });
  run.surroundings.warn(`${message}, unless an include with a templated name brings one`);
}
