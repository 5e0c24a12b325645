import { existsSync, realpathSync } from 'node:fs';
import type { HandlerCoverage } from '../engine/events.js';
import { describePosition } from '../errors/position.js';
import { oneLine } from '../report/printable.js';
import type { Style, Tone } from '../report/style.js';
import type { Finding, Recording } from './player.js';
import type { Role } from './role.js';
import type { StepName } from './scenario.js';
import type { Problem } from './verdict.js';

type Outcome = HandlerCoverage['outcome'];

/** From least to most that can come of a handler. */
const OUTCOMES: readonly Outcome[] = ['never notified', 'dropped', 'skipped', 'ran', 'failed'];
const WORDING: Readonly<Record<Outcome, readonly [string, Tone]>> = {
  'never notified': ['never notified', 'changed'],
  dropped: ['notified, but not run', 'changed'],
  skipped: ['notified, but skipped by its when', 'skipped'],
  ran: ['ran', 'ok'],
  failed: ['failed', 'failed'],
};

/** What came of each handler of the converge playbook, over all the steps of a test. */
export class Coverage {
  private readonly handlers = new Map<string, HandlerCoverage & { readonly step: StepName }>();

  /** A side effect may run the role again, but its own handlers are not the role's. */
  add(step: StepName, { coverage }: Recording): void {
    for (const entry of coverage) {
      const key = `${describePosition(entry.position)} ${entry.handler.replace(/^.*? : /, '')}`;
      const known = this.handlers.get(key);
      const isFurther = known
        ? OUTCOMES.indexOf(entry.outcome) > OUTCOMES.indexOf(known.outcome)
        : step !== 'side_effect';
      if (isFurther) this.handlers.set(key, { ...entry, step });
    }
  }

  /** The handlers in the role's folder that did not run. Those of its dependencies are for their own tests. */
  missed({ folder }: Role): Problem[] {
    const isOwn = (path: string): boolean => existsSync(path) && realpathSync(path).startsWith(`${folder}/`);
    return [...this.handlers.values()]
      .filter(({ outcome, position }) => outcome !== 'ran' && isOwn(position.file.path))
      .map(({ handler, position, outcome }) => ({ subject: handler, position, details: [WORDING[outcome][0]] }));
  }

  text(findings: readonly Finding[], style: Style): string {
    const rows = [...this.handlers.values()].map(({ handler, position, outcome, step }) => {
      const [words, tone] = WORDING[outcome];
      const isForced = step === 'exercise-handlers' || step === 'drift';
      return {
        state: isForced ? `${words} under --${step}` : words,
        tone,
        what: `${handler} (${describePosition(position)})`,
      };
    });
    if (rows.length + findings.length === 0) return '';
    const width = Math.max(...rows.map(({ state }) => state.length));
    const ran = [...this.handlers.values()].filter(({ outcome }) => outcome === 'ran').length;
    return [
      style.banner(`HANDLER COVERAGE: ${ran} of ${rows.length} ran`),
      ...rows.map(({ state, tone, what }) => `  ${style.paint(state.padEnd(width), tone)}  ${oneLine(what)}\n`),
      ...findings.map(({ message, position, hint }) =>
        style.line(oneLine(`  ${describePosition(position)}: ${message}${hint ? `; ${hint}` : ''}`), 'warning'),
      ),
    ].join('');
  }
}
