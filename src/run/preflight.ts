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
import { usesOfTask, type Use } from './uses.js';

/** Refuses, before any host is touched, what would stop the run half-way through a fleet. */
export async function checkBeforeRun(run: Run, plays: readonly PreparedPlay[]): Promise<void> {
  for (const play of plays) {
    const strategy = attemptOr(undefined, () => playKeywords(run, play).text('strategy') ?? run.settings.strategy);
    if (strategy !== undefined) strategyOf(play.play, strategy);
  }
  for (const play of plays) {
    const [missing] = await surelyMissing(run, play);
    if (missing && run.filter.unmatchedStart === undefined && hasHosts(run, play)) throw refusalOf(missing);
  }
  reportFindings(run, plays, ({ warnsAlways }) => warnsAlways);
  for (const name of run.options.notify) checkRequested(run, plays, name);
}

/** Only what is sure to be reached and to fail its host is refused, since roles name modules for other systems. */
export async function surelyMissing(run: Run, { play, outline }: PreparedPlay): Promise<Use[]> {
  const uses: Use[] = [];
  for (const { task, includes, unguarded } of outline.tasks) {
    if (unguarded && [task, ...includes].every((step) => run.filter.selects(step)))
      uses.push(...(await usesOfTask(task, play, run)));
  }
  return uses.filter(({ support, isCertain }) => support === 'missing' && isCertain);
}

export function refusalOf(missing: Use): LoadError {
  return new LoadError(missing.reason ?? missing.name, missing);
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
