import { existsSync, realpathSync } from 'node:fs';
import type { HandlerCoverage } from '../../engine/events.js';
import { describePosition } from '../../errors/position.js';
import { oneLine } from '../../report/printable.js';
import type { Style, Tone } from '../../report/style.js';
import type { Finding, Recording } from '../playbook-runner.js';
import type { Role } from '../role.js';
import type { StepName } from '../scenario/scenario.js';
import type { Problem } from '../verdict.js';

type HandlerOutcome = HandlerCoverage['outcome'];

/** From least to most that can come of a handler. */
const OUTCOMES: readonly HandlerOutcome[] = ['never notified', 'dropped', 'skipped', 'ran', 'failed'];
const WORDING: Readonly<Record<HandlerOutcome, readonly [string, Tone]>> = {
  'never notified': ['never notified', 'changed'],
  dropped: ['notified, but not run', 'changed'],
  skipped: ['notified, but skipped by its when', 'skipped'],
  ran: ['ran', 'ok'],
  failed: ['failed', 'failed'],
};

/** What came of each handler of the converge playbook, over all the steps and scenarios of a test. */
export class HandlerTally {
  private readonly handlers = new Map<string, HandlerCoverage & { readonly step: StepName }>();
  private readonly findings = new Map<string, Finding>();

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

  addFindings(findings: readonly Finding[]): void {
    for (const finding of findings)
      this.findings.set(`${describePosition(finding.position)} ${finding.message}`, finding);
  }

  /** The handlers in the role's folder. Those of its dependencies are for their own tests. */
  own({ folder }: Role): HandlerCoverage[] {
    const isOwn = (path: string): boolean => existsSync(path) && realpathSync(path).startsWith(`${folder}/`);
    return [...this.handlers.values()].filter(({ position }) => isOwn(position.file.path));
  }

  missed(role: Role): Problem[] {
    return this.own(role)
      .filter(({ outcome }) => outcome !== 'ran')
      .map(({ handler, position, outcome }) => ({ subject: handler, position, details: [WORDING[outcome][0]] }));
  }

  text(style: Style): string {
    const findings = [...this.findings.values()];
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
