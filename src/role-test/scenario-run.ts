import { describeFault, UserError } from '../errors/user-error.js';
import { JunitSuite } from '../report/junit.js';
import { Style } from '../report/style.js';
import type { SequenceName, Step } from './scenario.js';
import { sequenceOf } from './steps/sequence.js';
import { Steps, type Stage } from './steps/steps.js';
import { failureOf, problemText, type Failure } from './verdict.js';

/** What came of one scenario. */
export interface Outcome {
  readonly title: string;
  /** The first step that failed, and why. */
  readonly failed: { readonly step: string; readonly why: Failure | UserError } | undefined;
  /** The coverage of handlers, ready to print. */
  readonly coverage: string;
}

/** Runs the steps of one command on one scenario, and sees to its containers however they end. */
export class ScenarioRun {
  private readonly steps: Steps;
  private readonly title: string;
  private failed: Outcome['failed'];

  constructor(
    private readonly stage: Stage,
    private readonly isResumed: boolean,
    private readonly suites: JunitSuite[],
  ) {
    this.steps = new Steps(stage, isResumed ? 'prepared' : 'absent');
    this.title = `${stage.role.names[0]}/${stage.scenario.name}`;
  }

  async run(command: SequenceName): Promise<Outcome> {
    const { scenario, request } = this.stage;
    const { steps, cleansUp } = sequenceOf(command, scenario, request);
    let coverage = '';
    try {
      for (const step of steps) if (this.failed === undefined) await this.runStep(step);
      if (request.requireHandlers && this.failed === undefined) await this.requireHandlers();
      coverage = await this.coverageText();
      if (cleansUp && !this.keepsContainers(command)) await this.runStep({ name: 'cleanup' });
    } finally {
      await this.leave(command);
    }
    return { title: this.title, failed: this.failed, coverage };
  }

  private async runStep(step: Step): Promise<void> {
    const { request, terminal } = this.stage;
    request.signal.throwIfAborted();
    if (this.steps.hasWork(step)) {
      terminal.heading(`${this.title}: ${step.name}`);
      await this.judge(step.name, (suite) => this.steps.run(step, suite));
    } else if (step.name === request.command) {
      terminal.say(step.name === 'create' ? 'The containers are up already.' : `There is no ${step.name} playbook.`);
    }
    if (step.name === 'prepare' && this.failed === undefined && this.steps.state === 'created')
      this.steps.state = 'prepared';
  }

  private requireHandlers(): Promise<void> {
    const missed = this.steps.coverage.missed(this.stage.role);
    return this.judge('require-handlers', async () => failureOf('HANDLERS THAT DID NOT RUN', missed));
  }

  /** Records what comes of a step, as a suite that fails if and only if the step does. */
  private async judge(step: string, work: (suite: JunitSuite) => Promise<Failure | undefined>): Promise<void> {
    const suite = new JunitSuite(`${this.title}: ${step}`);
    this.suites.push(suite);
    const why = await work(suite).catch((error: unknown) => {
      if (error instanceof UserError) return error;
      throw error;
    });
    if (why !== undefined && !suite.cases.some(({ failure }) => failure !== undefined)) addFailures(suite, step, why);
    if (suite.cases.length === 0) suite.cases.push({ name: step });
    this.stage.request.signal.throwIfAborted();
    if (why !== undefined) this.failed ??= { step, why };
  }

  private async coverageText(): Promise<string> {
    const { scenario, player, terminal } = this.stage;
    const { converge } = scenario.playbooks;
    if (!this.steps.hasConverged || converge === undefined) return '';
    return this.steps.coverage.text(await player.findings(converge), terminal.style);
  }

  /** A single step leaves its containers for the next, unless they never got as far as being of use to it. */
  private keepsContainers(command: SequenceName): boolean {
    const { state } = this.steps;
    if (command === 'test') return this.stage.request.keep && state !== 'absent';
    if (command === 'destroy' || state === 'absent') return false;
    return state === 'prepared' || (this.failed === undefined && !this.stage.request.signal.aborted);
  }

  private async leave(command: SequenceName): Promise<void> {
    const { fleet, instances, workspace, terminal } = this.stage;
    if (this.keepsContainers(command)) {
      const names = instances.map(({ container }) => container).join(', ');
      if (!this.isResumed) terminal.say(`Left running until "conn3x-test destroy": ${names}`);
      return;
    }
    const count = await fleet.remove();
    workspace.remove();
    if (count > 0) terminal.heading(`${this.title}: destroy`);
    if (count > 0) terminal.say(`Removed ${count} container${count === 1 ? '' : 's'}`);
  }
}

function addFailures(suite: JunitSuite, step: string, why: Failure | UserError): void {
  if (why instanceof UserError) suite.cases.push({ name: step, position: why.position, failure: describeFault(why) });
  else if (why.problems.length === 0) suite.cases.push({ name: step, failure: why.title });
  else {
    for (const problem of why.problems) {
      const failure = `${why.title}: ${problemText(problem, new Style(false))}`;
      suite.cases.push({ name: problem.subject, position: problem.position, failure });
    }
  }
}
