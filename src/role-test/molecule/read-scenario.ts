import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { basename, dirname, join, resolve } from 'node:path';
import { ENGINES, type EngineName } from '../request.js';
import { yamlFile, type Role } from '../role.js';
import type { Dependency, Scenario } from '../scenario.js';
import { readSource, Section } from '../section.js';
import { interpolate } from './interpolate.js';
import { readPlatforms } from './platform.js';
import { configText, readInventory, readOptions, readPlaybooks, PROVISIONER_KEYS } from './provisioner.js';
import { readSequences } from './sequences.js';
import { unusedSettings } from './unused.js';

const BASE_CONFIG = '.config/molecule/config.yml';
const TOP_KEYS = [
  'dependency',
  'driver',
  'platforms',
  'provisioner',
  'scenario',
  'verifier',
  'lint',
  'log',
  'prerun',
  'role_name_check',
];

/** Reads a `molecule.yml`, over the base configuration of its repository. */
export function readScenario(file: string, role: Role, workFolder: string): Scenario {
  const folder = dirname(file);
  const given = { ...environmentFile(role), ...moleculeEnvironment(file, role, workFolder) };
  const expanded = (path: string): ReturnType<typeof interpolate> =>
    interpolate(readSource(path), { ...process.env, ...given });
  const config = Section.ofSources([...baseConfigs(role).map(expanded), expanded(file)]);
  const [provisioner, verifier] = [config.section('provisioner'), config.section('verifier')];
  const ownDrivers = ['create', 'destroy'].flatMap((step) => ownPlaybook(step, provisioner, folder));
  const driver = readDriver(config.section('driver'), ownDrivers.length > 0);
  config.allowOnly(TOP_KEYS, 'molecule.yml');
  requireAnsible(provisioner, 'provisioner');
  provisioner.allowOnly(PROVISIONER_KEYS, 'provisioner');
  const verifies = verifier.flag('enabled') ?? true;
  if (verifies) requireAnsible(verifier, 'verifier');
  const playbooks = readPlaybooks(provisioner.section('playbooks'), folder, driver);
  const platforms = readPlatforms(config, folder);
  // Molecule builds on any other image as root, and adds sudo, which root has no need of.
  const isRoot = config
    .sections('platforms')
    .every((platform) => !platform.flag('pre_build_image') && !platform.has('user'));
  const options = readOptions(provisioner, folder);
  return {
    name: basename(folder),
    folder,
    driver,
    platforms,
    playbooks: verifies ? playbooks : { ...playbooks, verify: undefined },
    sequences: readSequences(config.section('scenario'), folder),
    dependency: readDependency(config, role, folder),
    inventory: readInventory(config, folder, given),
    environment: {
      ...given,
      ...verifier.textsByName('env'),
      ...provisioner.textsByName('env'),
      ANSIBLE_CONFIG: join(workFolder, 'ansible.cfg'),
    },
    options: {
      ...options,
      user: options.user ?? (isRoot && !platforms.some(({ build }) => build) ? 'root' : undefined),
    },
    files: { 'ansible.cfg': configText(provisioner.section('config_options')) },
    warnings: [
      ...ownDrivers.map((name) => ({ message: `${name} is not run: containers are made from "platforms"` })),
      ...unusedSettings(config),
    ],
  };
}

function moleculeEnvironment(file: string, role: Role, workFolder: string): Record<string, string> {
  return {
    MOLECULE_FILE: file,
    MOLECULE_PROJECT_DIRECTORY: role.folder,
    MOLECULE_SCENARIO_DIRECTORY: dirname(file),
    MOLECULE_SCENARIO_NAME: basename(dirname(file)),
    MOLECULE_EPHEMERAL_DIRECTORY: workFolder,
    MOLECULE_INVENTORY_FILE: join(workFolder, 'inventory', 'containers.yml'),
    MOLECULE_INSTANCE_CONFIG: join(workFolder, 'instance_config.yml'),
    MOLECULE_PROVISIONER_NAME: 'ansible',
    MOLECULE_VERIFIER_NAME: 'ansible',
    // Molecule is run from the role's folder, and scenarios count on that.
    PWD: role.folder,
  };
}

/** The real environment wins over `.env.yml`. */
function environmentFile({ folder }: Role): Record<string, string> {
  const path = join(folder, '.env.yml');
  if (!existsSync(path)) return {};
  const file = Section.ofSources([{ ...readSource(path), secret: true }]);
  return Object.fromEntries(file.keys().map((name) => [name, process.env[name] ?? file.text(name) ?? '']));
}

function baseConfigs({ folder }: Role): string[] {
  let root = folder;
  while (!existsSync(join(root, '.git')) && root !== dirname(root)) root = dirname(root);
  const ofCollection = join(folder, 'extensions', 'molecule', 'config.yml');
  const candidates = [
    ...[folder, root].map((base) => join(base, BASE_CONFIG)),
    ofCollection,
    join(homedir(), BASE_CONFIG),
  ];
  return candidates.filter((path) => existsSync(path)).slice(0, 1);
}

function ownPlaybook(step: string, provisioner: Section, folder: string): string[] {
  const name = provisioner.section('playbooks').text(step) ?? `${step}.yml`;
  return existsSync(resolve(folder, name)) ? [name] : [];
}

/** With no name, Molecule leaves the hosts to the scenario's own `create.yml`. */
function readDriver(driver: Section, makesOwnHosts: boolean): EngineName | undefined {
  const name = driver.text('name') ?? (makesOwnHosts ? 'default' : 'containers');
  const engine = ENGINES.find((candidate) => candidate === name);
  if (engine !== undefined || name === 'containers') return engine;
  const what = name === 'default' ? ', with which a scenario makes its own hosts,' : '';
  throw driver.fault('name', `the driver "${name}"${what} is not supported`, 'conn3x-test has docker and podman');
}

function requireAnsible(section: Section, what: string): void {
  const name = section.text('name') ?? 'ansible';
  if (name !== 'ansible')
    throw section.fault('name', `the ${what} "${name}" is not supported`, 'conn3x-test has ansible');
}

function readDependency(config: Section, role: Role, folder: string): Dependency {
  const dependency = config.section('dependency');
  dependency.allowOnly(['name', 'enabled', 'options', 'env', 'command'], 'dependency');
  const [name = 'galaxy', environment] = [dependency.text('name'), dependency.textsByName('env')];
  if (dependency.flag('enabled') === false) return { kind: 'galaxy', files: [], flags: [], environment };
  if (name === 'shell')
    return { kind: 'shell', command: dependency.requiredText('command', 'dependency'), environment };
  if (name !== 'galaxy') {
    throw dependency.fault(
      'name',
      `the dependency manager "${name}" is not supported`,
      'conn3x-test has galaxy and shell',
    );
  }
  const options = dependency.section('options');
  const fileOf = (key: string, usual: string): string => resolve(role.folder, options.text(key) ?? join(folder, usual));
  const files = [
    fileOf('role-file', 'requirements.yml'),
    fileOf('requirements-file', 'collections.yml'),
    config.flag('prerun') === false ? undefined : yamlFile(role.folder, 'requirements'),
  ];
  const flags = options
    .keys()
    .filter((key) => !['role-file', 'requirements-file'].includes(key) && options.value(key) !== false)
    .map((key) => `${key.length > 1 ? '--' : '-'}${key}${options.value(key) === true ? '' : `=${options.text(key)}`}`);
  const existing = files.filter((path) => path !== undefined).filter((path) => existsSync(path));
  return { kind: 'galaxy', files: [...new Set(existing)], flags, environment };
}
