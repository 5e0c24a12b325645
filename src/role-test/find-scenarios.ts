import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { displayPath } from '../errors/position.js';
import { didYouMean } from '../errors/suggest.js';
import { UserError } from '../errors/user-error.js';
import { readScenario } from './molecule/read-scenario.js';
import { adaptPlatforms } from './platforms.js';
import { plainScenario } from './plain-scenario.js';
import type { TestRequest } from './request.js';
import type { Role } from './role.js';
import type { ScenarioSource } from './scenario.js';

/** The scenarios that were asked for, with the flags applied to their platforms. */
export function findScenarios(role: Role, request: TestRequest): ScenarioSource[] {
  return sourcesOf(role, request).map((source) => (workFolder) => adaptPlatforms(source(workFolder), request));
}

function sourcesOf(role: Role, { scenarios }: TestRequest): ScenarioSource[] {
  const files = moleculeFiles(role);
  const names = scenarios === 'all' ? [...files.keys()] : scenarios;
  if (files.size === 0 && names.every((name) => name === 'default')) {
    return [(workFolder) => plainScenario(role, workFolder)];
  }
  return (names.length > 0 ? names : ['default']).map((name) => {
    const file = files.get(name);
    if (file !== undefined) return (workFolder) => readScenario(file, role, workFolder);
    const known = files.size > 0 ? `choose with -s or --all: ${[...files.keys()].join(', ')}` : undefined;
    throw new UserError(`${displayPath(role.folder)} has no scenario "${name}"`, {
      hint: didYouMean(name, files.keys()) ?? known,
    });
  });
}

/** A collection keeps its scenarios under `extensions`. */
function moleculeFiles({ folder }: Role): Map<string, string> {
  const entries = [join(folder, 'extensions', 'molecule'), join(folder, 'molecule')]
    .filter((parent) => existsSync(parent))
    .flatMap((parent) =>
      readdirSync(parent)
        .sort()
        .map((name) => [name, join(parent, name, 'molecule.yml')] as const),
    );
  return new Map(entries.filter(([, file]) => existsSync(file)));
}
