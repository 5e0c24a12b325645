import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { displayPath } from '../errors/position.js';
import { UserError } from '../errors/user-error.js';
import { fromLiteral } from '../values/value.js';
import { dumpYaml } from '../yaml/dump.js';
import { yamlFile, type Role } from './role.js';
import { DEFAULT_SEQUENCES, type Scenario } from './scenario.js';

const DEFAULT_IMAGE = 'docker.io/library/debian:stable';

/** The scenario of a role without Molecule: one container, and the playbooks in `tests/` if there are any. */
export function plainScenario(role: Role, workFolder: string): Scenario {
  const { folder, names, collection } = role;
  if (!['tasks', 'meta', 'handlers'].some((part) => existsSync(join(folder, part)))) {
    throw new UserError(`${displayPath(folder)} is not a role: it has no tasks/, meta/, handlers/ or molecule/`);
  }
  const own = (stem: string): string | undefined => yamlFile(folder, 'tests', stem);
  const name = collection ? `${collection.namespace}.${collection.name}.${names[0]}` : names[0];
  const requirements = [yamlFile(folder, 'requirements'), own('requirements')].filter((path) => path !== undefined);
  return {
    name: 'default',
    folder: process.cwd(),
    driver: undefined,
    platforms: [
      {
        name: 'instance',
        origin: 'instance',
        image: DEFAULT_IMAGE,
        groups: [],
        children: [],
        environment: {},
        options: [],
        networks: [],
      },
    ],
    playbooks: {
      prepare: own('prepare'),
      converge: own('converge') ?? join(workFolder, 'converge.yml'),
      side_effect: own('side_effect'),
      verify: own('verify') ?? yamlFile(folder, 'verify') ?? yamlFile(folder, 'molecule', 'default', 'verify'),
      cleanup: own('cleanup'),
    },
    sequences: DEFAULT_SEQUENCES,
    dependency: { kind: 'galaxy', files: requirements, flags: [], environment: {} },
    inventory: {
      variables: new Map(),
      connection: new Map(),
      hosts: new Map(),
      groupVariables: new Map(),
      hostVariables: new Map(),
      links: {},
    },
    environment: {},
    options: { user: 'root' },
    files: { 'converge.yml': dumpYaml(fromLiteral([{ name: 'Converge', hosts: 'all', roles: [name] }])) },
    warnings: [],
  };
}
