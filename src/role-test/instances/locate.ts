import { createHash, randomBytes } from 'node:crypto';
import { hostname } from 'node:os';
import { UserError } from '../../errors/user-error.js';
import { workingEngines, type Engine } from '../containers/engine.js';
import { findContainers } from '../containers/labels.js';
import { isWholeTest, needsInstances, type TestRequest } from '../request.js';
import type { Role } from '../role.js';
import { wantsContainers } from '../scenario/platforms.js';
import { containerDriver, type Scenario } from '../scenario/scenario.js';
import { Workspace } from '../workspace.js';
import { ContainerInstances } from './container-instances.js';
import type { Instances } from './instances.js';
import { isAtWork, ownMark } from './owner.js';
import { PlaybookInstances } from './playbook-instances.js';

/**
 * The instances that a command is to work on. A whole test starts containers of its own. A single step takes up those
 * that earlier commands left, newest first, but never those of a command that is still running.
 */
export async function locateInstances(
  role: Role,
  scenario: Scenario,
  request: TestRequest,
): Promise<[Instances, ...Instances[]]> {
  const key = createHash('sha256').update(`${hostname()}\0${role.folder}\0${scenario.name}`).digest('hex').slice(0, 16);
  const inContainers = wantsContainers(scenario, request);
  // A `create.yml` names its instances itself, so a scenario has one set of them at most.
  const ownInstances = inContainers ? undefined : new PlaybookInstances(new Workspace(key, request.env));
  if (ownInstances && (ownInstances.progress.wereLeft || isWholeTest(request.command))) return [ownInstances];

  const mayLackEngine = !inContainers || !needsInstances(request.command);
  const [first, ...others] = await containerInstances(key, scenario, request).catch((error: unknown) => {
    if (error instanceof UserError && mayLackEngine) return [];
    throw error;
  });
  if (first && (inContainers || first.progress.wereLeft)) return [first, ...others];
  return [ownInstances ?? new PlaybookInstances(new Workspace(newRun(), request.env))];
}

async function containerInstances(key: string, scenario: Scenario, request: TestRequest): Promise<Instances[]> {
  // Between two saves, other commands may use the containers of `--watch`.
  const identity = { scenario: key, owner: request.watch ? '' : ownMark() };
  let preferred: Engine | undefined;
  for await (const engine of workingEngines(request.engine, containerDriver(scenario)?.engine, request)) {
    preferred ??= engine;
    if (isWholeTest(request.command)) break;
    const left = (await findContainers(engine, 'scenario', key)).filter(({ owner }) => !isAtWork(owner));
    const runs = [...new Set(left.map(({ run }) => run))].sort().reverse();
    if (runs.length === 0) continue;
    return runs.map(
      (run) =>
        new ContainerInstances(
          engine,
          { ...identity, run },
          left.filter((found) => found.run === run),
          request,
        ),
    );
  }
  return preferred ? [new ContainerInstances(preferred, { ...identity, run: newRun() }, [], request)] : [];
}

/** Later runs sort later. */
function newRun(): string {
  return Date.now().toString(36) + randomBytes(3).toString('hex');
}
