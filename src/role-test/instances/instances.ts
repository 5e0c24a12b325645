import type { Engine } from '../containers/engine.js';
import type { InventoryHost } from '../inventory.js';
import type { Scenario } from '../scenario/scenario.js';
import type { Failure } from '../verdict.js';
import type { Workspace } from '../workspace.js';
import type { Progress } from './progress.js';

/** The hosts of one run of a scenario, which may not exist yet. */
export interface Instances {
  readonly workspace: Workspace;
  readonly progress: Progress;
  /** Set if they are containers that `conn3x-test` makes itself. */
  readonly engine: Engine | undefined;
  hosts(scenario: Scenario): InventoryHost[];
  /** Who runs the tasks, unless the scenario says. */
  defaultUser(scenario: Scenario): string | undefined;
  /** Whether the step has anything to do now. */
  hasWork(step: 'create' | 'destroy', scenario: Scenario): boolean;
  /** Throws if those that exist are not the ones that the user has in mind. */
  requireUsable(scenario: Scenario): void;
  create(scenario: Scenario, hooks: LifecycleHooks): Promise<Failure | undefined>;
  destroy(scenario: Scenario, hooks: LifecycleHooks): Promise<Failure | undefined>;
  /** The command that opens a shell on one of them. */
  loginCommand(scenario: Scenario, host: string, hasTerminal: boolean): string[];
}

/** What creating and destroying need of the scenario's run. */
export interface LifecycleHooks {
  runPlaybook(): Promise<Failure | undefined>;
  inventoryHosts(): Promise<readonly string[]>;
  say(text: string): void;
}
