import { createHash, randomBytes } from 'node:crypto';
import { hostname } from 'node:os';
import type { TestRequest } from '../request.js';
import type { Role } from '../role.js';
import type { Scenario } from '../scenario.js';
import { workingEngines, type Engine } from './engine.js';
import type { Identity } from './fleet.js';
import { findContainers, type Found } from './labels.js';
import { isAtWork } from './owner.js';

/** One run of a scenario, and the containers that it has already. */
export interface Site {
  readonly engine: Engine;
  readonly identity: Identity;
  readonly found: readonly Found[];
}

/**
 * Where a command is to work. A whole test always starts a run of its own. A single step takes up the runs that
 * earlier commands left, newest first, but never one whose command is still at work.
 */
export async function locateSites(role: Role, scenario: Scenario, request: TestRequest): Promise<[Site, ...Site[]]> {
  const key = createHash('sha256').update(`${hostname()}\0${role.folder}\0${scenario.name}`).digest('hex').slice(0, 16);
  let fresh: Site | undefined;
  for await (const engine of workingEngines(request.engine, scenario.driver)) {
    fresh ??= { engine, identity: { scenario: key, run: newRun() }, found: [] };
    if (request.command === 'test') break;
    const left = (await findContainers(engine, 'scenario', key)).filter(({ owner }) => !isAtWork(owner));
    const [newest, ...older] = [...new Set(left.map(({ run }) => run))]
      .sort()
      .reverse()
      .map((run): Site => ({
        engine,
        identity: { scenario: key, run },
        found: left.filter((found) => found.run === run),
      }));
    if (newest) return [newest, ...older];
  }
  if (fresh === undefined) throw new Error('no engine was tried');
  return [fresh];
}

/** Later runs sort later. */
function newRun(): string {
  return Date.now().toString(36) + randomBytes(3).toString('hex');
}
