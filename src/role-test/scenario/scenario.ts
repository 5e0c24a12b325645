import type { Position } from '../../errors/position.js';
import type { ErrorDetails } from '../../errors/user-error.js';
import type { Dict } from '../../values/value.js';
import type { EngineName, SequenceName } from '../request.js';

/** How a role is tested: read from a `molecule.yml`, or made up for a role that has none. */
export interface Scenario {
  readonly name: string;
  /** The working directory of its playbooks. */
  readonly folder: string;
  readonly driver: Driver;
  /** It runs on the instances of the scenario `default`. */
  readonly sharesInstances: boolean;
  readonly platforms: readonly Platform[];
  readonly playbooks: Readonly<Partial<Record<PlaybookStep, string>>>;
  readonly verifier: Verifier;
  readonly sequences: Readonly<Record<SequenceName, readonly Step[]>>;
  readonly dependency: Dependency;
  readonly inventory: ScenarioInventory;
  readonly environment: Readonly<Record<string, string>>;
  readonly flags: PlaybookFlags;
  /** Files that the playbooks need in the work folder, by their names there. */
  readonly files: Readonly<Record<string, string>>;
  /** What the scenario asks for and does not get. */
  readonly warnings: readonly Warning[];
  /** The same of its platforms, which holds only where `conn3x-test` makes them. */
  readonly platformWarnings: readonly Warning[];
}

export type Warning = ErrorDetails & { readonly message: string };

/** A scenario may name its work folder, which is known only once its instances have been looked for. */
export type ScenarioSource = (workFolder: string) => Scenario;

export const PLAYBOOK_STEPS = ['create', 'prepare', 'converge', 'side_effect', 'verify', 'cleanup', 'destroy'] as const;
export type PlaybookStep = (typeof PLAYBOOK_STEPS)[number];
export type StepName =
  PlaybookStep | 'dependency' | 'syntax' | 'check' | 'idempotence' | 'exercise-handlers' | 'drift' | 'interrupt';

/** What makes the instances, which is Molecule's word for the hosts of a test. */
export type Driver = ContainerDriver | PlaybookDriver | Unsupported;

export interface ContainerDriver {
  readonly kind: 'containers';
  readonly name: string;
  readonly engine: EngineName | undefined;
  /** Who runs the tasks, unless the scenario says. Without one it is the image's user. */
  readonly user: string | undefined;
}

/** The scenario's own `create.yml` and `destroy.yml`. */
export interface PlaybookDriver {
  readonly kind: 'playbooks';
  readonly name: string;
  /** The variables that reach each platform. Without them, `create.yml` tells in the instance configuration. */
  readonly connection: Dict | undefined;
  readonly sshOptions: readonly string[];
  readonly loginCommand: string | undefined;
  /** What takes its place when the playbooks are not to run, if they belong to a scenario of containers. */
  readonly containers?: ContainerDriver;
}

/** It is an error only once a command needs it. */
export interface Unsupported {
  readonly kind: 'unsupported';
  readonly name: string;
  readonly position: Position;
}

export type Verifier = { readonly kind: 'ansible' | 'disabled' } | Testinfra | Unsupported;

export interface Testinfra {
  readonly kind: 'testinfra';
  readonly folder: string;
  /** Globs of more tests, from `folder`. */
  readonly moreTests: readonly string[];
  /** Of pytest. */
  readonly flags: readonly string[];
}

export interface Step {
  readonly name: StepName;
  /** In place of the step's usual playbook or tests. */
  readonly files?: readonly string[] | undefined;
}

export interface Platform {
  /** Its name in the inventory. */
  readonly name: string;
  /** Its name in the scenario, which differs when it was copied for each of several images. */
  readonly origin: string;
  readonly image: string;
  readonly hostname?: string | undefined;
  readonly groups: readonly string[];
  readonly children: readonly string[];
  /** Process 1. Without one it is systemd where the image has it. */
  readonly command?: readonly string[] | 'image' | undefined;
  /** A Dockerfile template to build on the image, and the `item` that it is rendered with. */
  readonly build?: { readonly template: string; readonly item: Dict; readonly arguments: Dict } | undefined;
  readonly pulls?: boolean | undefined;
  readonly environment: Readonly<Record<string, string>>;
  readonly options: readonly ContainerOption[];
  readonly networks: readonly PlatformNetwork[];
}

/** One setting of a platform, as arguments of `podman create` and `docker create`. */
export interface ContainerOption {
  /** As the scenario has it. */
  readonly written: string;
  readonly words: readonly string[];
  /** It reaches beyond a plain container. */
  readonly isPrivileged: boolean;
  /** It has no meaning on another network. */
  readonly isOfNetwork: boolean;
}

export interface PlatformNetwork {
  readonly name: string;
  readonly address: string | undefined;
  readonly address6?: string | undefined;
  readonly aliases: readonly string[];
  /** Arguments of `network create`. */
  readonly options: readonly string[];
}

export type Dependency =
  | { readonly kind: 'shell'; readonly command: string; readonly environment: Readonly<Record<string, string>> }
  | {
      readonly kind: 'galaxy';
      readonly files: readonly string[];
      readonly flags: readonly string[];
      readonly environment: Readonly<Record<string, string>>;
    };

export interface ScenarioInventory {
  /** Variables of all hosts, below every other. */
  readonly variables: Dict;
  /** Variables that each instance has, such as its user. */
  readonly connection: Dict;
  /** A YAML inventory of more hosts and groups. */
  readonly hosts: Dict;
  readonly groupVariables: Dict;
  readonly hostVariables: Dict;
  /** The user's own `hosts`, `group_vars` and `host_vars`, by those names. */
  readonly links: Readonly<Record<string, string>>;
}

/** Flags of `conn3x-playbook`. */
export interface PlaybookFlags {
  readonly ofAll: readonly string[];
  /** For the converge playbook alone. */
  readonly ofConverge: readonly string[];
  readonly position: Position | undefined;
}

const steps = (...names: StepName[]): Step[] => names.map((name) => ({ name }));

export const DEFAULT_SEQUENCES: Scenario['sequences'] = {
  test: [
    ...steps('dependency', 'cleanup', 'destroy', 'syntax', 'create', 'prepare', 'converge', 'idempotence'),
    ...steps('side_effect', 'verify', 'cleanup', 'destroy'),
  ],
  check: steps('dependency', 'cleanup', 'destroy', 'create', 'prepare', 'converge', 'check', 'cleanup', 'destroy'),
  dependency: steps('dependency'),
  syntax: steps('dependency', 'syntax'),
  create: steps('dependency', 'create', 'prepare'),
  prepare: steps('prepare'),
  converge: steps('dependency', 'create', 'prepare', 'converge'),
  idempotence: steps('idempotence'),
  'side-effect': steps('side_effect'),
  verify: steps('verify'),
  cleanup: steps('cleanup'),
  destroy: steps('cleanup', 'destroy'),
};

/** Unset if the platforms were not written as containers, so that containers can only stand in for them. */
export function containerDriver({ driver }: Pick<Scenario, 'driver'>): ContainerDriver | undefined {
  return driver.kind === 'containers' ? driver : driver.kind === 'playbooks' ? driver.containers : undefined;
}

export function barePlatform(name: string, image: string): Platform {
  return { name, origin: name, image, groups: [], children: [], environment: {}, options: [], networks: [] };
}
