import { withoutEffects } from '../effects/evaluation.js';
import { Keywords } from '../engine/keywords.js';
import { hostsMatching } from '../engine/play/host-order.js';
import { strategyOf } from '../engine/play/open-play.js';
import type { PreparedPlay } from '../engine/play/prepared-play.js';
import { refuseMisspeltModules } from '../engine/play/unknown-modules.js';
import type { Run } from '../engine/run.js';
import { PlayVariables } from '../vars/play-variables.js';
import { attemptOr } from '../errors/attempt.js';
import { didYouMean } from '../errors/suggest.js';
import { LoadError, UserError } from '../errors/user-error.js';
import { findingsOf, mayAnswer, type Finding } from '../handlers/findings.js';
import { nativeModule } from '../modules/registry.js';
import { staticTasksOf } from '../playbook/outline.js';
import type { Task } from '../playbook/tree.js';
import { refuseTemplateErrors } from './template-errors.js';
import { usesOfTask, type Use } from './uses.js';

/** Refuses, before any host is touched, what would stop the run half-way through a fleet. */
export async function checkBeforeRun(run: Run, plays: readonly PreparedPlay[]): Promise<void> {
  for (const play of plays) {
    const strategy = attemptOr(
      undefined,
      () => withoutEffects(() => playKeywords(run, play).text('strategy')) ?? run.settings.strategy,
    );
    if (strategy !== undefined) strategyOf(play.play, strategy);
  }
  for (const { play, outline } of plays) refuseMisspeltModules(staticTasksOf(outline), play, run.sources);
  if (run.filter.unmatchedStart === undefined) await refuseSureFailures(run, plays);
  reportFindings(run, plays, ({ warnsAlways }) => warnsAlways);
  const { notify, notifyPlay } = run.options;
  if (notifyPlay !== undefined && notifyPlay > plays.length) {
    throw new UserError(`--notify-play: there is no play ${notifyPlay}; the last is ${plays.length}`);
  }
  for (const name of notify) checkRequested(run, notifyPlay ? plays.slice(notifyPlay - 1, notifyPlay) : plays, name);
}

async function refuseSureFailures(run: Run, plays: readonly PreparedPlay[]): Promise<void> {
  for (const [index, prepared] of plays.entries()) {
    const hosts = (): string[] => hostsOf(run, prepared);
    const [missing] = await surelyMissing(run, prepared, { mayInstall: true });
    if (missing && hosts().length > 0) throw refusalOf(missing);
    refuseTemplateErrors(run, { prepared, tasks: surelyReached(run, prepared), hosts }, plays.slice(0, index));
  }
}

/** Only what is sure to be reached and to fail its host is refused, since roles name modules for other systems. */
export async function surelyMissing(run: Run, prepared: PreparedPlay, { mayInstall = false } = {}): Promise<Use[]> {
  // A run may install a collection before it includes the file that needs it.
  const loaded = new Set(staticTasksOf(prepared.outline));
  const isTooEarly = (task: Task): boolean => mayInstall && !loaded.has(task) && !nativeModule(task.action.name);
  const uses: Use[] = [];
  for (const task of surelyReached(run, prepared)) {
    if (!isTooEarly(task)) uses.push(...(await usesOfTask(task, prepared.play, run)));
  }
  return uses.filter(({ support, isCertain }) => support === 'missing' && isCertain);
}

function surelyReached({ filter }: Run, { outline }: PreparedPlay): Task[] {
  return outline.tasks
    .filter(({ task, includes, unguarded }) => unguarded && [task, ...includes].every((step) => filter.selects(step)))
    .map(({ task }) => task);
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
  return Keywords.ofPlay(play, new PlayVariables(run.variables, play, play.roles).templater(undefined, play.scope));
}

function hostsOf(run: Run, prepared: PreparedPlay): string[] {
  const hosts = (): string[] =>
    hostsMatching(
      withoutEffects(() => playKeywords(run, prepared).texts('hosts')),
      run,
    );
  return attemptOr([], hosts);
}

function checkRequested(run: Run, plays: readonly PreparedPlay[], name: string): void {
  if (plays.some(({ fullTable }) => fullTable.answer(name).length > 0)) return;
  const message = `--notify: no play has a handler that is named or listens to "${name}"`;
  const hint = didYouMean(
    name,
    plays.flatMap(({ fullTable }) => fullTable.addresses()),
  );
  if (hint !== undefined || !plays.some((play) => mayAnswer(play, name))) throw new UserError(message, { hint });
  run.services.warn(`${message}, unless an include with a templated name brings one`);
}
