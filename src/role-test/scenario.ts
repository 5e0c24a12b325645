import type { Position } from '../errors/position.js';
import type { Dict } from '../values/value.js';
import type { Command, EngineName } from './request.js';

/** How a role is tested: read from a `molecule.yml`, or made up for a role that has none. */
export interface Scenario {
  readonly name: string;
  /** Relative paths in settings start here. */
  readonly folder: string;
  readonly driver: EngineName | undefined;
  readonly platforms: readonly Platform[];
  readonly playbooks: Readonly<Partial<Record<PlaybookStep, string>>>;
  readonly sequences: Readonly<Record<SequenceName, readonly Step[]>>;
  readonly dependency: Dependency;
  readonly inventory: ScenarioInventory;
  readonly environment: Readonly<Record<string, string>>;
  readonly options: PlaybookOptions;
  /** Files that the playbooks need in the work folder, by their names there. */
  readonly files: Readonly<Record<string, string>>;
  /** What the scenario asks for and does not get. */
  readonly warnings: readonly { readonly message: string; readonly position?: Position | undefined }[];
}

/** A scenario may name its work folder, which is known only once its containers have been looked for. */
export type ScenarioSource = (workFolder: string) => Scenario;

export type SequenceName = Exclude<Command, 'login'>;
export type PlaybookStep = 'prepare' | 'converge' | 'side_effect' | 'verify' | 'cleanup';
export type StepName =
  | PlaybookStep
  | 'dependency'
  | 'syntax'
  | 'create'
  | 'check'
  | 'idempotence'
  | 'exercise-handlers'
  | 'drift'
  | 'destroy';

export interface Step {
  readonly name: StepName;
  /** In place of the step's usual playbook. */
  readonly playbooks?: readonly string[] | undefined;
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
  /** Variables that each container has, such as its user. */
  readonly connection: Dict;
  /** A YAML inventory of more hosts and groups. */
  readonly hosts: Dict;
  readonly groupVariables: Dict;
  readonly hostVariables: Dict;
  /** The user's own `hosts`, `group_vars` and `host_vars`, by those names. */
  readonly links: Readonly<Record<string, string>>;
}

/** Flags of `conn3x-playbook` that every playbook is run with. */
export interface PlaybookOptions {
  readonly tags?: readonly string[];
  readonly skipTags?: readonly string[];
  readonly extraVars?: readonly string[];
  readonly inventories?: readonly string[];
  readonly vaultIds?: readonly string[];
  readonly vaultPasswordFiles?: readonly string[];
  readonly limit?: string | undefined;
  readonly user?: string | undefined;
  readonly become?: boolean | undefined;
  readonly forceHandlers?: boolean | undefined;
  readonly diff?: boolean | undefined;
  readonly verbosity?: number;
}

const steps = (...names: StepName[]): Step[] => names.map((name) => ({ name }));

export const DEFAULT_SEQUENCES: Scenario['sequences'] = {
  test: [
    ...steps('dependency', 'syntax', 'create', 'prepare', 'converge', 'idempotence'),
    ...steps('side_effect', 'verify', 'cleanup', 'destroy'),
  ],
  create: steps('dependency', 'create', 'prepare'),
  converge: steps('dependency', 'create', 'prepare', 'converge'),
  idempotence: steps('idempotence'),
  verify: steps('verify'),
  destroy: steps('cleanup', 'destroy'),
};
