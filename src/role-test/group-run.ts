import { UserError } from '../errors/user-error.js';
import type { Instances } from './instances/instances.js';
import { createsInstances, isWholeTest, needsInstances, type SequenceName, type TestRequest } from './request.js';
import { ScenarioRun, type ScenarioResult } from './scenario-run.js';
import type { ScenarioGroup } from './scenario/groups.js';
import type { Scenario, Step } from './scenario/scenario.js';
import type { TestContext } from './steps/context.js';
import { sequenceOf } from './steps/sequence.js';

/** Runs one command on the scenarios of a group, and sees to their instances however it ends. */
export class GroupRun {
  private readonly runs: ScenarioRun[] = [];
  private hasStarted = false;

  constructor(
    private readonly test: TestContext,
    private readonly group: ScenarioGroup,
    private readonly instances: Instances,
    private readonly command: SequenceName,
  ) {}

  async run(ansibleVersion: string | undefined): Promise<ScenarioResult[]> {
    const { test, group, instances, runs } = this;
    const { workspace, progress } = instances;
    progress.claim();
    let owner: ScenarioRun | undefined;
    try {
      owner = new ScenarioRun(test, group.owner(workspace.folder), instances, ansibleVersion);
      for (const source of group.members) {
        runs.push(
          source === group.owner ? owner : new ScenarioRun(test, source(workspace.folder), instances, ansibleVersion),
        );
      }
      for (const run of runs) await run.requireRunnable(this.stepsOf(run));
      if (!progress.wereLeft)
        for (const { scenario } of [owner, ...runs])
          scenario.warnings.forEach((warning) => test.terminal.warn(warning));
      this.hasStarted = true;
      if (await this.createShared(owner)) for (const run of runs) await this.runScenario(run);
      else runs.length = 0;
    } finally {
      await this.leave(owner);
    }
    return owner.hasFailed && !runs.includes(owner) ? [...runs, owner] : runs;
  }

  /** Gives whether the scenarios can go on. */
  private async createShared(owner: ScenarioRun): Promise<boolean> {
    if (!this.group.isShared || !createsInstances(this.command)) return true;
    const { steps } = sequenceOf('create', owner.scenario, this.test.request);
    owner.takeWorkspace();
    await owner.runSteps(steps.filter(({ name }) => name === 'dependency' || name === 'create'));
    return !owner.hasFailed;
  }

  private async runScenario(run: ScenarioRun): Promise<void> {
    const { request } = this.test;
    run.takeWorkspace();
    await run.runSteps(this.stepsOf(run));
    await run.describeRoles();
    request.signal.throwIfAborted();
    const { cleansUp } = sequenceOf(this.command, run.scenario, request);
    if (cleansUp && !this.keepsInstances()) await run.runStep({ name: 'cleanup' });
  }

  private stepsOf({ scenario }: ScenarioRun): readonly Step[] {
    const { steps } = sequenceOf(this.command, scenario, this.test.request);
    return this.group.isShared ? steps.filter(({ name }) => name !== 'create' && name !== 'destroy') : steps;
  }

  /** A single step leaves its instances for the next, unless they never got as far as being of use to it. */
  private keepsInstances(): boolean {
    const { command, runs, test } = this;
    const { phase, prepared, wereLeft } = this.instances.progress;
    if (command === 'destroy') return false;
    if (phase === 'absent') return test.request.keep;
    if (phase === 'partial') return !createsInstances(command);
    if (isWholeTest(command)) return test.request.keep;
    return wereLeft || prepared.length > 0 || !(runs.some((run) => run.hasFailed) || test.request.signal.aborted);
  }

  private async leave(owner: ScenarioRun | undefined): Promise<void> {
    const { workspace, progress } = this.instances;
    // A sequence may make its instances in another step than `create`.
    const endsWithDestroy = this.hasStarted && owner?.scenario.sequences[this.command].at(-1)?.name === 'destroy';
    if (owner && (progress.phase !== 'absent' || endsWithDestroy) && !this.keepsInstances()) {
      owner.takeWorkspace();
      await owner.runStep({ name: 'destroy' });
    }
    if (progress.phase === 'absent') return workspace.remove();
    progress.release();
    const isNews = !progress.wereLeft || owner?.failures.some(({ step }) => step === 'destroy');
    if (owner && isNews && this.instances.hasWork('destroy', owner.scenario)) {
      this.test.terminal.say('The instances stay until "conn3x-test destroy".');
    }
  }
}

/** Refuses a command that would run on no instances, or on others than the user has in mind. */
export function requireUsable(instances: Instances, scenario: Scenario, { command, images }: TestRequest): void {
  const { name, driver, platforms } = scenario;
  if (command !== 'destroy' || instances.engine === undefined) instances.requireUsable(scenario);
  if (command === 'destroy' || !needsInstances(command) || instances.progress.phase === 'created') return;
  if (!createsInstances(command) && (driver.kind === 'unsupported' || instances.hasWork('create', scenario))) {
    throw new UserError(`the scenario ${name} has no instances`, { hint: 'run "conn3x-test converge" first' });
  }
  if (driver.kind === 'containers' || images.length > 0) return;
  const hint = 'add --image IMAGE to run the scenario in containers';
  if (driver.kind === 'unsupported') {
    throw new UserError(`the driver "${driver.name}" is not supported`, { position: driver.position, hint });
  }
  if (instances.engine && (platforms.length === 0 || platforms.some(({ image, build }) => image === '' && !build))) {
    throw new UserError(`the scenario ${name} provides its own instances, and names no image for containers`, {
      hint,
    });
  }
}
