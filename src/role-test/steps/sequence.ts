import { isWholeTest, type SequenceName, type TestRequest } from '../request.js';
import type { Scenario, Step } from '../scenario/scenario.js';

export interface Sequence {
  /** Run in order until one fails. */
  readonly steps: readonly Step[];
  /** Whether the scenario's `cleanup` playbook is run before the instances go. */
  readonly cleansUp: boolean;
}

/**
 * The steps of a command. The `cleanup` and `destroy` that end a test are left to its caller, who runs them after a
 * failure too. The checks of handlers disturb the hosts, so they come after the scenario's own.
 */
export function sequenceOf(name: SequenceName, scenario: Scenario, request: TestRequest): Sequence {
  const written = scenario.sequences[name].filter(
    (step) => !request.skippedSteps.some((skipped) => skipped === step.name.replace('_', '-')),
  );
  const endsRun = isWholeTest(name) || name === 'destroy';
  const end = endsRun
    ? written.findLastIndex((step) => step.name !== 'cleanup' && step.name !== 'destroy') + 1
    : written.length;
  const checks: Step[] = [
    ...(request.exerciseHandlers ? [{ name: 'exercise-handlers' } as const] : []),
    ...(request.drift ? [{ name: 'drift' } as const] : []),
    ...(request.interrupt ? [{ name: 'interrupt' } as const] : []),
  ];
  return {
    steps: [...written.slice(0, end), ...checks],
    cleansUp: written.slice(end).some((step) => step.name === 'cleanup'),
  };
}
