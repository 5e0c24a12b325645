import { UserError } from '../../errors/user-error.js';
import type { JunitSuite } from '../../report/junit.js';
import type { Fleet, Instance } from '../containers/fleet.js';
import { Coverage } from '../coverage.js';
import type { Player, PlayOptions, Recording } from '../player.js';
import type { TestRequest } from '../request.js';
import type { Role } from '../role.js';
import type { Scenario, Step, StepName } from '../scenario.js';
import type { Terminal } from '../terminal.js';
import { failureOf, type Failure } from '../verdict.js';
import type { Workspace } from '../workspace.js';
import { installDependencies } from './dependency.js';
import { alterFiles, driftProblems } from './drift.js';
import { failedTasks } from './failed-tasks.js';
import { restlessTasks } from './idempotence.js';

export interface Stage {
  readonly role: Role;
  readonly scenario: Scenario;
  readonly request: TestRequest;
  readonly workspace: Workspace;
  readonly fleet: Fleet;
  readonly instances: readonly Instance[];
  readonly player: Player;
  readonly terminal: Terminal;
}

const COUNTS_FOR_COVERAGE: readonly StepName[] = [
  'converge',
  'idempotence',
  'side_effect',
  'exercise-handlers',
  'drift',
];

/** The steps of one run of a scenario, and how far its containers have come. */
export class Steps {
  readonly coverage = new Coverage();
  private firstConverge: Recording | undefined;

  constructor(
    private readonly stage: Stage,
    /** Containers that an earlier command left are prepared. */
    public state: 'absent' | 'created' | 'prepared',
  ) {}

  get hasConverged(): boolean {
    return this.firstConverge !== undefined;
  }

  hasWork(step: Step): boolean {
    const { dependency } = this.stage.scenario;
    switch (step.name) {
      case 'dependency':
        return dependency.kind === 'shell' || dependency.files.length > 0;
      case 'create':
        return this.state === 'absent';
      case 'destroy':
        return this.state !== 'absent';
      case 'prepare':
        return this.state !== 'prepared' && this.playbooksOf(step).length > 0;
      case 'cleanup':
        return this.state !== 'absent' && this.playbooksOf(step).length > 0;
      default:
        return this.playbooksOf(step).length > 0;
    }
  }

  async run(step: Step, suite: JunitSuite): Promise<Failure | undefined> {
    const { role, scenario, request, player, terminal } = this.stage;
    const play = (options?: PlayOptions): Promise<Recording> => this.play(step, suite, options);
    switch (step.name) {
      case 'dependency':
        await installDependencies(scenario.dependency, {
          role,
          terminal,
          settings: player.settings,
          signal: request.signal,
        });
        return undefined;
      case 'create':
        return this.create();
      case 'destroy':
        return this.destroy();
      case 'syntax':
        return failedTasks(step, await play({ inquiries: ['syntax-check'] }));
      case 'check':
        return failedTasks(step, await play({ check: true }));
      case 'converge': {
        const recording = await play({ recordsDiffs: request.drift });
        this.firstConverge ??= recording;
        return failedTasks(step, recording);
      }
      case 'idempotence': {
        const recording = await play({ recordsDiffs: true, skipTags: ['molecule-idempotence-notest'] });
        return failedTasks(step, recording) ?? failureOf('NOT IDEMPOTENT', restlessTasks(recording));
      }
      case 'exercise-handlers':
        return failedTasks(step, await play({ notifyAll: true }));
      case 'drift':
        return this.drift(step, suite);
      default:
        return failedTasks(step, await play());
    }
  }

  private async create(): Promise<undefined> {
    const { fleet, scenario, workspace, request, terminal } = this.stage;
    await fleet.create(scenario.platforms, {
      workFolder: workspace.folder,
      signal: request.signal,
      say: (text) => terminal.say(text),
    });
    this.state = 'created';
  }

  private async destroy(): Promise<undefined> {
    await this.stage.fleet.remove();
    this.state = 'absent';
    this.firstConverge = undefined;
  }

  private async drift(step: Step, suite: JunitSuite): Promise<Failure | undefined> {
    const { fleet, instances, terminal } = this.stage;
    if (this.firstConverge === undefined) throw new UserError('--drift needs a converge step before it');
    const files = await alterFiles(this.firstConverge, instances, fleet.engine, (text) => terminal.say(text));
    if (files.length === 0) {
      terminal.warn({ message: '--drift found no file to alter, and so checked nothing' });
      return undefined;
    }
    const recording = await this.play(step, suite);
    return (
      failedTasks(step, recording) ??
      failureOf('DRIFT NOT REPAIRED', await driftProblems(files, recording, fleet.engine))
    );
  }

  private async play(step: Step, suite: JunitSuite, options?: PlayOptions): Promise<Recording> {
    const recording = await this.stage.player.play(this.playbooksOf(step), suite, options);
    if (COUNTS_FOR_COVERAGE.includes(step.name)) this.coverage.add(step.name, recording);
    return recording;
  }

  private playbooksOf({ name, playbooks }: Step): readonly string[] {
    const isOwn = name === 'prepare' || name === 'side_effect' || name === 'verify' || name === 'cleanup';
    const usual = this.stage.scenario.playbooks[isOwn ? name : 'converge'];
    return playbooks ?? (usual === undefined ? [] : [usual]);
  }
}
