import { existsSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { expandHome } from '../../disk/home.js';
import { displayPath, type SourceFile } from '../../errors/position.js';
import { LoadError } from '../../errors/user-error.js';
import { dict, type Dict } from '../../values/value.js';
import { dumpYaml } from '../../yaml/dump.js';
import type { Place } from '../request.js';
import type { Role } from '../role.js';
import { containerDriver, type Scenario, type Warning } from '../scenario/scenario.js';
import { readSource, Section } from '../section.js';
import { WORK_FILES } from '../work-files.js';
import { readDependency } from './dependency.js';
import { readDriver } from './driver.js';
import { interpolate } from './interpolate.js';
import { readPlatforms } from './platform.js';
import { readInventory, readPlaybooks, readProvisioner, type Provisioner } from './provisioner.js';
import { readSequences } from './sequences.js';
import { readVerifier } from './verifier.js';

type Environment = Place['env'];

const BASE_CONFIG = '.config/molecule/config.yml';
const TOP_KEYS = [
  'ansible',
  'dependency',
  'driver',
  'platforms',
  'provisioner',
  'scenario',
  'verifier',
  'log',
  'prerun',
  'role_name_check',
  'shared_state',
];

/** Reads a `molecule.yml`, over the base configuration of its repository. */
export function readScenario(file: string, role: Role, env: Environment, workFolder: string): Scenario {
  const folder = dirname(file);
  const given = { ...environmentFile(role, env), ...moleculeEnvironment(folder, role, workFolder) };
  const expanded = (path: string): SourceFile => interpolate(readSource(path), { ...env, ...given });
  const config = Section.ofSources([...baseConfigs(role, env).map(expanded), expanded(file)]);
  config.ignoreOthers(TOP_KEYS);
  // Older Molecules had other sections, which do no harm. A misspelt one would leave out a part of the test.
  const misspelt = [...config.ignored].find(([, { hint }]) => hint !== undefined);
  if (misspelt) throw new LoadError(`"${misspelt[0]}" is not supported in molecule.yml`, misspelt[1]);

  const provisioner = readProvisioner(config);
  const playbooks = readPlaybooks(provisioner.playbooks, folder, config.section('driver').text('name') ?? 'default');
  const driver = readDriver(config, playbooks.create);
  const platforms = readPlatforms(config, folder, containerDriver({ driver }) !== undefined);
  const verifier = readVerifier(config.section('verifier'), folder, playbooks.verify !== undefined);
  const settings = withDefaults(config, { driver: driver.name, provisioner: 'ansible', scenario: basename(folder) });
  const variables = dict({
    molecule_file: join(workFolder, WORK_FILES.molecule),
    molecule_ephemeral_directory: workFolder,
    molecule_scenario_directory: folder,
    molecule_instance_config: join(workFolder, WORK_FILES.instanceConfig),
    molecule_no_log: config.section('provisioner').flag('log') === false || Boolean(env['MOLECULE_NO_LOG']),
    molecule_yml: settings,
  });
  const scenario = {
    name: basename(folder),
    folder,
    driver,
    sharesInstances: config.flag('shared_state') ?? false,
    platforms,
    playbooks,
    verifier,
    sequences: readSequences(config.section('scenario'), folder),
    dependency: readDependency(config, role, folder),
    inventory: readInventory(config.section('provisioner'), folder, variables),
    environment: {
      ...given,
      MOLECULE_DEPENDENCY_NAME: config.section('dependency').text('name') ?? 'galaxy',
      MOLECULE_VERIFIER_NAME: config.section('verifier').text('name') ?? 'ansible',
      MOLECULE_VERIFIER_TEST_DIRECTORY: resolve(folder, config.section('verifier').text('directory') ?? 'tests'),
      ...config.section('verifier').textsByName('env'),
      ...provisioner.environment,
      ANSIBLE_CONFIG: join(workFolder, WORK_FILES.config),
    },
    flags: provisioner.flags,
    files: {
      [WORK_FILES.config]: provisioner.configText,
      [WORK_FILES.molecule]: dumpYaml(settings, { sortKeys: false }),
    },
  };
  requireEssentials(scenario, config, provisioner);
  return { ...scenario, warnings: warningsOf(config, provisioner), platformWarnings: platformWarningsOf(config) };
}

function requireEssentials(
  scenario: Omit<Scenario, 'warnings' | 'platformWarnings'>,
  config: Section,
  { playbooks: named }: Provisioner,
): void {
  const { folder, driver, platforms, playbooks, sequences, sharesInstances } = scenario;
  if (driver.kind === 'containers' && platforms.length === 0 && !sharesInstances) {
    throw config.fault('platforms', 'the scenario has no platforms');
  }
  // The scenario that others share may do nothing but create and destroy.
  const mayOnlyCreate = sharesInstances && scenario.name === 'default';
  if (playbooks.converge === undefined && !mayOnlyCreate && sequences.test.some(({ name }) => name === 'converge')) {
    const path = displayPath(resolve(folder, named.text('converge') ?? 'converge.yml'));
    throw named.fault('converge', `the scenario's converge playbook ${path} does not exist`);
  }
}

function warningsOf(config: Section, { wantsNavigator }: Provisioner): Warning[] {
  const message = 'ansible-navigator is not used: the playbooks run on this machine, with no execution environment';
  return [...ignoredKeys(config, (name) => !name.startsWith('platforms.')), ...(wantsNavigator ? [{ message }] : [])];
}

function platformWarningsOf(config: Section): Warning[] {
  const message = 'registry.credentials is not used: log in with "podman login" or "docker login" first';
  const logsIn = config.sections('platforms').some((platform) => platform.section('registry').has('credentials'));
  return [...ignoredKeys(config, (name) => name.startsWith('platforms.')), ...(logsIn ? [{ message }] : [])];
}

/** Call it last: it tells of the keys that the readers have passed over. */
function ignoredKeys(config: Section, isWanted: (name: string) => boolean): Warning[] {
  const ignored = [...config.ignored].filter(([name]) => isWanted(name));
  const unused = ignored.filter(([, { hint }]) => hint === undefined).map(([name]) => name);
  return [
    ...(unused.length > 0 ? [{ message: `these settings of molecule.yml have no effect: ${unused.join(', ')}` }] : []),
    ...ignored
      .filter(([, { hint }]) => hint !== undefined)
      .map(([name, key]) => ({ message: `${name} has no effect`, ...key })),
  ];
}

/** The settings as playbooks see them in `molecule_yml`, where each of these sections has a name. */
function withDefaults(config: Section, names: Readonly<Record<string, string>>): Dict {
  const named = Object.entries(names).map(
    ([key, name]) => [key, new Map([...dict({ name }), ...config.section(key).data()])] as const,
  );
  return new Map([...dict({ platforms: [] }), ...config.data(), ...named]);
}

function moleculeEnvironment(folder: string, role: Role, workFolder: string): Record<string, string> {
  return {
    MOLECULE_FILE: join(workFolder, WORK_FILES.molecule),
    MOLECULE_PROJECT_DIRECTORY: role.folder,
    MOLECULE_SCENARIO_DIRECTORY: folder,
    MOLECULE_SCENARIO_NAME: basename(folder),
    MOLECULE_EPHEMERAL_DIRECTORY: workFolder,
    MOLECULE_INVENTORY_FILE: join(workFolder, WORK_FILES.inventory, WORK_FILES.instances),
    MOLECULE_INSTANCE_CONFIG: join(workFolder, WORK_FILES.instanceConfig),
    MOLECULE_PROVISIONER_NAME: 'ansible',
    // Molecule is run from the role's folder, and scenarios count on that.
    PWD: role.folder,
  };
}

/** The real environment wins over `.env.yml`. */
function environmentFile({ folder }: Role, env: Environment): Record<string, string> {
  const path = join(folder, '.env.yml');
  if (!existsSync(path)) return {};
  const file = Section.ofSources([{ ...readSource(path), secret: true }]);
  return Object.fromEntries(file.keys().map((name) => [name, env[name] ?? file.text(name) ?? '']));
}

function baseConfigs({ folder }: Role, env: Environment): string[] {
  let root = folder;
  while (!existsSync(join(root, '.git')) && root !== dirname(root)) root = dirname(root);
  const candidates = [
    ...[folder, root].map((base) => join(base, BASE_CONFIG)),
    join(folder, 'extensions', 'molecule', 'config.yml'),
    expandHome(`~/${BASE_CONFIG}`, env),
  ];
  return candidates.filter((path) => existsSync(path)).slice(0, 1);
}
