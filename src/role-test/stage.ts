import { UserError } from '../errors/user-error.js';
import { Fleet } from './containers/fleet.js';
import type { Site } from './containers/locate.js';
import { Player } from './player.js';
import type { TestRequest } from './request.js';
import type { Role } from './role.js';
import type { Scenario, ScenarioSource } from './scenario.js';
import type { Stage } from './steps/steps.js';
import type { Terminal } from './terminal.js';
import { Workspace } from './workspace.js';

interface Setting {
  readonly role: Role;
  readonly source: ScenarioSource;
  readonly site: Site;
  readonly request: TestRequest;
  readonly terminal: Terminal;
}

/** Sets up what the steps of a scenario need. Lookups read the process's environment, so the scenario's goes there. */
export async function onStage<Result>(setting: Setting, work: (stage: Stage) => Promise<Result>): Promise<Result> {
  const { role, source, site, request, terminal } = setting;
  const workspace = new Workspace(site.identity.run);
  const scenario = source(workspace.folder);
  const fleet = new Fleet(site.engine, site.identity);
  const isNew = site.found.length === 0;
  const left = site.found.filter(({ host }) => host !== '');
  const instances = isNew
    ? fleet.instancesOf(scenario.platforms)
    : left.toSorted((one, other) => one.container.localeCompare(other.container, 'en', { numeric: true }));
  if (isNew) for (const warning of scenario.warnings) terminal.warn(warning);
  const outer = { ...process.env };
  const added = { ...scenario.environment, MOLECULE_DRIVER_NAME: site.engine.name };
  Object.assign(process.env, added);
  try {
    workspace.fill(role, scenario, instances, site.engine.name);
    const player = new Player({ role, scenario, workspace, request }, terminal, outer);
    return await work({ role, scenario, request, workspace, fleet, instances, player, terminal });
  } finally {
    for (const name of Object.keys(added)) delete process.env[name];
    Object.assign(process.env, outer);
  }
}

/** Refuses a step that would run on no containers, or on others than the user has in mind. */
export function requireUsable({ found }: Site, scenario: Scenario, { command, images }: TestRequest): void {
  if (found.length === 0) {
    if (command === 'test' || command === 'create' || command === 'converge') return;
    throw new UserError(`the scenario ${scenario.name} has no containers`, {
      hint: 'run "conn3x-test converge" first',
    });
  }
  const hint = 'run "conn3x-test destroy" first';
  const isWhole = scenario.platforms.every(({ origin }) => found.some((instance) => instance.origin === origin));
  if (!isWhole || found.some(({ isRunning }) => !isRunning)) {
    throw new UserError(`some containers of the scenario ${scenario.name} are missing or have stopped`, { hint });
  }
  const running = [...new Set(found.map(({ image }) => image))].sort().join(', ');
  if (images.length > 0 && images.toSorted().join(', ') !== running) {
    throw new UserError(`the containers of the scenario ${scenario.name} were made from ${running}`, { hint });
  }
}
