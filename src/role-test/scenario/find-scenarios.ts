import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { attempt } from '../../errors/attempt.js';
import { displayPath } from '../../errors/position.js';
import { didYouMean } from '../../errors/suggest.js';
import { LoadError, UserError } from '../../errors/user-error.js';
import { readScenario } from '../molecule/read-scenario.js';
import { adaptPlatforms } from './platforms.js';
import { plainScenario } from './plain-scenario.js';
import type { TestRequest } from '../request.js';
import type { Role } from '../role.js';
import type { Scenario, ScenarioSource } from './scenario.js';

/** The scenarios that were asked for, by name, with the flags applied to their platforms. */
export function findScenarios(role: Role, request: TestRequest): Map<string, ScenarioSource> {
  const files = moleculeFiles(role);
  const asked = request.scenarios === 'all' ? [...files.keys()] : request.scenarios;
  const sourceOf = (name: string): ScenarioSource => {
    const file = files.get(name);
    if (file !== undefined) return (workFolder) => readScenario(file, role, request.env, workFolder);
    if (files.size === 0 && name === 'default') return (workFolder) => plainScenario(role, request.cwd, workFolder);
    const known = files.size > 0 ? `choose with -s or --all: ${[...files.keys()].join(', ')}` : undefined;
    throw new UserError(`${displayPath(role.folder)} has no scenario "${name}"`, {
      hint: didYouMean(name, files.keys()) ?? known,
    });
  };
  return new Map(
    (asked.length > 0 ? asked : ['default']).map((name) => {
      const source = sourceOf(name);
      return [name, (workFolder) => adaptPlatforms(withValidFlags(source(workFolder), request), request)];
    }),
  );
}

function withValidFlags(scenario: Scenario, { parseArguments }: TestRequest): Scenario {
  const { ofAll, position } = scenario.flags;
  const parsed = attempt(() => parseArguments(ofAll));
  if (parsed instanceof UserError) throw new LoadError(parsed.message, { position, hint: parsed.hint });
  return scenario;
}

/** A collection keeps its scenarios under `extensions`. */
export function moleculeFiles({ folder }: Role): Map<string, string> {
  const entries = [join(folder, 'extensions', 'molecule'), join(folder, 'molecule')]
    .filter((parent) => existsSync(parent))
    .flatMap((parent) =>
      readdirSync(parent)
        .sort()
        .map((name) => [name, join(parent, name, 'molecule.yml')] as const),
    );
  return new Map(entries.filter(([, file]) => existsSync(file)));
}
