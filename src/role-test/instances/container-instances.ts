import { UserError } from '../../errors/user-error.js';
import { dict } from '../../values/value.js';
import { ContainerGroup, type Container, type Identity } from '../containers/container-group.js';
import type { Engine } from '../containers/engine.js';
import type { Found } from '../containers/labels.js';
import { shellCommand } from '../containers/shell.js';
import type { InventoryHost } from '../inventory.js';
import type { TestRequest } from '../request.js';
import { platformsOfHosts } from '../scenario/platforms.js';
import { containerDriver, type Scenario } from '../scenario/scenario.js';
import { Workspace } from '../workspace.js';
import type { Instances, LifecycleHooks } from './instances.js';
import { Progress } from './progress.js';

const CONNECTIONS = { podman: 'containers.podman.podman', docker: 'community.docker.docker' } as const;

/** Containers that `conn3x-test` makes from the platforms of a scenario. */
export class ContainerInstances implements Instances {
  readonly workspace: Workspace;
  readonly progress: Progress;
  private readonly group: ContainerGroup;
  private containers: readonly Container[];

  constructor(
    readonly engine: Engine,
    identity: Identity,
    /** What an earlier command left. */
    private readonly found: readonly Found[],
    private readonly request: TestRequest,
  ) {
    this.workspace = new Workspace(identity.run, request.env);
    this.progress = new Progress(this.workspace, found.length > 0 ? 'created' : 'absent');
    this.group = new ContainerGroup(engine, identity);
    this.containers = found
      .filter(({ host }) => host !== '')
      .toSorted((one, other) => one.container.localeCompare(other.container, 'en', { numeric: true }));
  }

  containersOf({ platforms }: Scenario): readonly Container[] {
    return this.containers.length > 0 ? this.containers : this.group.containersOf(platforms);
  }

  hosts(scenario: Scenario): InventoryHost[] {
    const [driver, { name: engine }] = [containerDriver(scenario), this.engine];
    const standsIn = driver === undefined;
    return this.containersOf(scenario).map(({ host, origin, container }) => ({
      name: host,
      origin,
      connection: dict({
        ansible_connection: CONNECTIONS[engine],
        [`ansible_${engine}_host`]: container,
        ansible_user: standsIn ? 'root' : undefined,
      }),
      overridesScenario: driver?.engine !== engine,
    }));
  }

  defaultUser(scenario: Scenario): string | undefined {
    return scenario.platforms.some(({ build }) => build) ? undefined : containerDriver(scenario)?.user;
  }

  hasWork(step: 'create' | 'destroy'): boolean {
    return (step === 'create') === (this.progress.phase === 'absent');
  }

  requireUsable({ name, platforms }: Scenario): void {
    const { found, request } = this;
    if (found.length === 0) return;
    const hint = 'run "conn3x-test destroy" first';
    const isWhole = platforms.every(({ origin }) => found.some((container) => container.origin === origin));
    if (!isWhole || found.some(({ isRunning }) => !isRunning)) {
      throw new UserError(`some containers of the scenario ${name} are missing or have stopped`, { hint });
    }
    const running = [...new Set(found.map(({ image }) => image))].sort().join(', ');
    if (request.images.length > 0 && request.images.toSorted().join(', ') !== running) {
      throw new UserError(`the containers of the scenario ${name} were made from ${running}`, { hint });
    }
  }

  async create(scenario: Scenario, { inventoryHosts, say }: LifecycleHooks): Promise<undefined> {
    const { request, workspace } = this;
    const platforms =
      scenario.platforms.length > 0 ? scenario.platforms : platformsOfHosts(await inventoryHosts(), request);
    this.containers = this.group.containersOf(platforms);
    await this.group.create(platforms, { workFolder: workspace.folder, signal: request.signal, say });
  }

  async destroy(_scenario: Scenario, { say }: LifecycleHooks): Promise<undefined> {
    const count = await this.group.remove();
    say(`Removed ${count} container${count === 1 ? '' : 's'}`);
  }

  loginCommand(scenario: Scenario, host: string, hasTerminal: boolean): string[] {
    const { container = '' } = this.containersOf(scenario).find((candidate) => candidate.host === host) ?? {};
    return shellCommand(this.engine.name, container, hasTerminal);
  }
}
