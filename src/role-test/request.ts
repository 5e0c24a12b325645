import type { Settings } from '../config/settings.js';
import type { RunRequest } from '../run/request.js';

/** The commands that run a sequence of steps on a scenario. */
export const SEQUENCES = [
  'test',
  'check',
  'dependency',
  'syntax',
  'create',
  'prepare',
  'converge',
  'idempotence',
  'side-effect',
  'verify',
  'cleanup',
  'destroy',
] as const;
export type SequenceName = (typeof SEQUENCES)[number];

export const COMMANDS = [...SEQUENCES, 'login', 'list', 'init'] as const;
export type Command = (typeof COMMANDS)[number];

export const SKIPPABLE_STEPS = [
  'dependency',
  'syntax',
  'prepare',
  'idempotence',
  'side-effect',
  'verify',
  'cleanup',
] as const;

export const ENGINES = ['podman', 'docker'] as const;
export type EngineName = (typeof ENGINES)[number];

/** A working directory and an environment. */
export type Place = Pick<Settings, 'cwd' | 'env'>;

/** What some flags of `conn3x-playbook` ask for. */
export type PlaybookArguments = Pick<
  RunRequest,
  'settings' | 'limit' | 'extraVars' | 'check' | 'diff' | 'startAtTask' | 'vault' | 'notify' | 'flushCache'
>;

/** Throws at once for a wrong flag. The settings that the flags lie over are read when the result is called. */
export type ArgumentParser = (
  words: readonly string[],
) => (place: Place, warn: (text: string) => void) => PlaybookArguments;

/** Everything that one call of `conn3x-test` asks for. */
export interface TestRequest extends Place {
  readonly command: Command;
  readonly folder: string;
  /** Names of Molecule scenarios. None means the default one. */
  readonly scenarios: readonly string[] | 'all';
  readonly skippedSteps: readonly (typeof SKIPPABLE_STEPS)[number][];
  /** Each gets a run of its own. None means the version that the settings give. */
  readonly ansibleVersions: readonly string[];
  /** Flags of `conn3x-playbook`. */
  readonly playbookFlags: readonly string[];
  readonly parseArguments: ArgumentParser;
  readonly watch: boolean;
  readonly images: readonly string[];
  readonly engine: EngineName | undefined;
  readonly network: string | undefined;
  readonly unprivileged: boolean;
  readonly keep: boolean;
  readonly host: string | undefined;
  readonly requireHandlers: boolean;
  readonly exerciseHandlers: boolean;
  readonly drift: boolean;
  readonly interrupt: boolean;
  readonly coverageFile: string | undefined;
  /** In percent. */
  readonly minCoverage: number | undefined;
  readonly junitFile: string | undefined;
  readonly showSecrets: boolean;
  /** Ends the test. Its reason is thrown once the instances are gone. */
  readonly signal: AbortSignal;
}

/** Whether the command makes its own instances, and destroys them at its end. */
export function isWholeTest(command: Command): boolean {
  return command === 'test' || command === 'check';
}

export function createsInstances(command: Command): boolean {
  return isWholeTest(command) || command === 'create' || command === 'converge';
}

export function needsInstances(command: Command): boolean {
  return command !== 'dependency' && command !== 'syntax' && command !== 'list';
}
