import { dict } from '../../values/value.js';
import { ENGINES } from '../request.js';
import type { Driver, PlaybookDriver } from '../scenario/scenario.js';
import { readSource, type Section } from '../section.js';

/** Instances come and go on the same addresses, so their host keys are neither checked nor kept. */
const SSH_OPTIONS = ['-o UserKnownHostsFile=/dev/null', '-o StrictHostKeyChecking=no', '-o IdentitiesOnly=yes'];

/** Filters that only Molecule's plugins have. A `create.yml` with one is a copy of a driver's own. */
const OF_STOCK_PLAYBOOK = /\bmolecule_(get_docker_networks|from_yaml|to_yaml)\b/;

/** Molecule's default is `default`. With platforms and no `create.yml` it could make no instance, so containers are meant. */
export function readDriver(config: Section, createPlaybook: string | undefined): Driver {
  const [driver, platforms] = [config.section('driver'), config.sections('platforms')];
  const meansContainers = createPlaybook === undefined && platforms.length > 0 && !driver.has('options');
  const name = driver.text('name') ?? (meansContainers ? 'containers' : 'default');
  if (name === 'default' || name === 'delegated') return playbookDriver(name, driver);
  const engine = ENGINES.find((candidate) => candidate === name);
  if (engine === undefined && name !== 'containers')
    return { kind: 'unsupported', name, position: driver.positionOf('name') };

  driver.ignoreOthers(['name']);
  // Molecule builds on any other image as root, and adds sudo, which root has no need of.
  const isRoot = platforms.every((platform) => !platform.flag('pre_build_image') && !platform.has('user'));
  const containers = { kind: 'containers', name, engine, user: isRoot ? 'root' : undefined } as const;
  if (engine === undefined || createPlaybook === undefined || OF_STOCK_PLAYBOOK.test(readSource(createPlaybook).text))
    return containers;
  return {
    kind: 'playbooks',
    name,
    connection: dict({ ansible_connection: engine }),
    sshOptions: [],
    loginCommand: undefined,
    containers,
  };
}

function playbookDriver(name: string, driver: Section): PlaybookDriver {
  const options = driver.section('options');
  driver.ignoreOthers(['name', 'options', 'ssh_connection_options']);
  options.ignoreOthers(['managed', 'ansible_connection_options', 'login_cmd_template']);
  const sshOptions = driver.texts('ssh_connection_options');
  return {
    kind: 'playbooks',
    name,
    connection: options.flag('managed') === false ? options.section('ansible_connection_options').data() : undefined,
    sshOptions: sshOptions.length > 0 ? sshOptions : SSH_OPTIONS,
    loginCommand: options.text('login_cmd_template'),
  };
}
