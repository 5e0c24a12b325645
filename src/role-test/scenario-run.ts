import { UserError } from '../errors/user-error.js';
import { loadOwnRoles } from './checks/role-contents.js';
import type { Instances } from './instances/instances.js';
import { clearInventory } from './inventory.js';
import { judge, type StepFailure } from './judge.js';
import { PlaybookRunner } from './playbook-runner.js';
import type { Scenario, Step } from './scenario/scenario.js';
import type { StepContext, TestContext } from './steps/context.js';
import { hasWork, notePassed, updateInventory } from './steps/lifecycle.js';
import { Steps } from './steps/steps.js';

/** What came of one scenario. */
export interface ScenarioResult {
  readonly title: string;
  /** The first is the one that stopped it. A `cleanup` or `destroy` may fail after that. */
  readonly failures: readonly StepFailure[];
  readonly notes: readonly string[];
}

const NOTHING_TO_DO: Partial<Record<Step['name'], string>> = {
  dependency: 'The scenario has no requirements.',
  create: 'There is nothing to create.',
  verify: 'There is no verify playbook or test.',
};

/** Runs steps of one scenario on some instances, and keeps what comes of them. */
export class ScenarioRun implements ScenarioResult {
  readonly title: string;
  readonly failures: StepFailure[] = [];
  readonly scenario: Scenario;
  private readonly context: StepContext;
  private readonly steps: Steps;

  constructor(test: TestContext, scenario: Scenario, instances: Instances, ansibleVersion: string | undefined) {
    const { workspace, engine } = instances;
    this.title = `${test.role.names[0]}/${scenario.name}${ansibleVersion ? ` (ansible-core ${ansibleVersion})` : ''}`;
    this.scenario = scenario;
    workspace.fill(test.role, scenario);
    const runner = new PlaybookRunner({
      ...test,
      scenario,
      workspace,
      ansibleVersion,
      defaultUser: instances.defaultUser(scenario),
      driverName: engine?.name ?? scenario.driver.name,
    });
    this.context = { ...test, scenario, instances, runner };
    this.steps = new Steps(this.context);
  }

  get notes(): readonly string[] {
    return this.steps.notes;
  }

  get hasFailed(): boolean {
    return this.failures.length > 0;
  }

  /** Puts this scenario's files in the workspace, which it may share with others. */
  takeWorkspace(): void {
    const { role, scenario, instances } = this.context;
    instances.workspace.fill(role, scenario);
    clearInventory(instances.workspace);
    updateInventory(this.context);
  }

  requireRunnable(steps: readonly Step[]): Promise<void> {
    return this.steps.requireRunnable(steps);
  }

  /** Runs the steps in order until one fails. */
  async runSteps(steps: readonly Step[]): Promise<void> {
    for (const step of steps) {
      this.context.request.signal.throwIfAborted();
      if (!this.hasFailed) await this.runStep(step);
    }
  }

  /** Gives whether it passed. */
  async runStep(step: Step): Promise<boolean> {
    const { request, terminal } = this.context;
    if (hasWork(step, this.context)) {
      terminal.heading(`${this.title}: ${step.name}`);
      const failure = await judge(this.title, step.name, this.context, (suite) => this.steps.run(step, suite));
      if (failure) this.failures.push(failure);
      if (failure) return false;
    } else if (step.name.replace('_', '-') === request.command) {
      terminal.say(NOTHING_TO_DO[step.name] ?? `There is no ${step.name} playbook.`);
    }
    notePassed(step, this.context);
    return true;
  }

  /** Tells the coverage what there is to cover, while the dependencies that loading needs are still there. */
  async describeRoles(): Promise<void> {
    const { scenario, runner, coverage, request } = this.context;
    const { converge } = scenario.playbooks;
    if (!this.steps.hasConverged || converge === undefined) return;
    try {
      coverage.handlers.addFindings(await runner.findings(converge));
      const isWanted = (folder: string): boolean =>
        !coverage.knows(folder) && (request.scenarios === 'all' || coverage.hasEntered(folder));
      coverage.addRoles(await loadOwnRoles(this.context, isWanted));
    } catch (error) {
      // The step that failed has told of it.
      if (!(error instanceof UserError && this.hasFailed)) throw error;
    }
  }
}
