import { UserError } from '../../errors/user-error.js';
import type { JunitSuite } from '../../report/junit.js';
import { staticProblems } from '../checks/static-problems.js';
import type { Recording } from '../playbook-runner.js';
import type { Step, Testinfra } from '../scenario/scenario.js';
import { failureOf, type Failure } from '../verdict.js';
import type { StepContext } from './context.js';
import { judgeConverge } from './converge.js';
import { installDependencies } from './dependency.js';
import { checkDrift, driftingContainers } from './drift.js';
import { tasksChangedAgain } from './idempotence.js';
import { checkInterruptions, requireRenewable } from './interrupt.js';
import { createOrDestroy, hasWork } from './lifecycle.js';
import { failureIn, play, record } from './playbooks.js';
import { findPytest, runTestinfra, testFiles } from './testinfra.js';

/** Runs the steps of one scenario, and keeps what a later step needs of an earlier one. */
export class Steps {
  /** Lines for the summary. */
  readonly notes: string[] = [];
  /** Whether the role has run, so that there is coverage to tell of. */
  hasConverged = false;
  /** The first on the present instances. */
  private firstConverge: Recording | undefined;
  private pytest: string | undefined;

  constructor(private readonly context: StepContext) {}

  /** Throws now for what would only stop a late step. */
  async requireRunnable(steps: readonly Step[]): Promise<void> {
    const { context } = this;
    const { verifier } = context.scenario;
    if (context.request.drift) driftingContainers(context);
    if (context.request.interrupt) requireRenewable(context);
    if (!steps.some((step) => step.name === 'verify' && hasWork(step, context))) return;
    if (verifier.kind === 'testinfra') this.pytest = await findPytest(context);
    if (verifier.kind !== 'unsupported') return;
    throw new UserError(`the verifier "${verifier.name}" is not supported`, {
      position: verifier.position,
      hint: 'use ansible or testinfra, run the tool from a verify.yml, or add --skip verify',
    });
  }

  async run(step: Step, follower: JunitSuite): Promise<Failure | undefined> {
    const { context } = this;
    const { verifier } = context.scenario;
    switch (step.name) {
      case 'dependency':
        await installDependencies(context);
        return undefined;
      case 'create':
      case 'destroy':
        this.firstConverge = undefined;
        return createOrDestroy(step.name, { follower }, context);
      case 'syntax':
        return (
          (await play(step, { follower, inquiries: ['syntax-check'] }, context)) ??
          failureOf('SYNTAX FAILED', await staticProblems(context))
        );
      case 'check':
        return play(step, { follower, check: true }, context);
      case 'converge': {
        const recording = await record(step, { follower, recordsDiffs: context.request.drift }, context);
        this.firstConverge ??= recording;
        this.hasConverged = true;
        return judgeConverge(recording, follower, context);
      }
      case 'idempotence': {
        const recording = await record(
          step,
          { follower, recordsDiffs: true, skipTags: ['molecule-idempotence-notest'] },
          context,
        );
        return (await failureIn(recording, step, context)) ?? failureOf('NOT IDEMPOTENT', tasksChangedAgain(recording));
      }
      case 'verify':
        return verifier.kind === 'testinfra'
          ? this.testinfra(verifier, step, follower)
          : play(step, { follower }, context);
      case 'exercise-handlers':
        return play(step, { follower, notifyAll: true }, context);
      case 'drift':
        return checkDrift(this.convergeBefore(step), follower, context);
      case 'interrupt':
        return checkInterruptions(this.convergeBefore(step), context);
      default:
        return play(step, { follower }, context);
    }
  }

  private async testinfra(verifier: Testinfra, step: Step, suite: JunitSuite): Promise<Failure | undefined> {
    const pytest = this.pytest ?? (await findPytest(this.context));
    const { failure, summary } = await runTestinfra(
      pytest,
      [...verifier.flags, ...testFiles(verifier, step)],
      suite,
      this.context,
    );
    this.notes.push(summary);
    return failure;
  }

  private convergeBefore({ name }: Step): Recording {
    if (this.firstConverge === undefined) throw new UserError(`--${name} needs a converge step before it`);
    return this.firstConverge;
  }
}
