import { join } from 'node:path';
import { fromLiteral } from '../../values/value.js';
import { dumpYaml } from '../../yaml/dump.js';
import { playName, requireRole, yamlFile, type Role } from '../role.js';
import { barePlatform, DEFAULT_SEQUENCES, type Scenario } from './scenario.js';

const DEFAULT_IMAGE = 'docker.io/library/debian:stable';

/** The scenario of a role without Molecule: one container, and the playbooks in `tests/` if there are any. */
export function plainScenario(role: Role, cwd: string, workFolder: string): Scenario {
  requireRole(role);
  const { folder } = role;
  const own = (stem: string): string | undefined => yamlFile(folder, 'tests', stem);
  const requirements = [yamlFile(folder, 'requirements'), own('requirements')].filter((path) => path !== undefined);
  return {
    name: 'default',
    folder: cwd,
    driver: { kind: 'containers', name: 'containers', engine: undefined, user: 'root' },
    sharesInstances: false,
    platforms: [barePlatform('instance', DEFAULT_IMAGE)],
    playbooks: {
      prepare: own('prepare'),
      converge: own('converge') ?? join(workFolder, 'converge.yml'),
      side_effect: own('side_effect'),
      verify: own('verify') ?? yamlFile(folder, 'verify') ?? yamlFile(folder, 'molecule', 'default', 'verify'),
      cleanup: own('cleanup'),
    },
    verifier: { kind: 'ansible' },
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
    flags: { ofAll: [], ofConverge: [], position: undefined },
    files: { 'converge.yml': dumpYaml(fromLiteral([{ name: 'Converge', hosts: 'all', roles: [playName(role)] }])) },
    warnings: [],
    platformWarnings: [],
  };
}
