export const COMMANDS = ['test', 'create', 'converge', 'idempotence', 'verify', 'login', 'destroy'] as const;
export type Command = (typeof COMMANDS)[number];

export const ENGINES = ['podman', 'docker'] as const;
export type EngineName = (typeof ENGINES)[number];

/** Everything that one call of `conn3x-test` asks for. */
export interface TestRequest {
  readonly command: Command;
  readonly folder: string;
  /** Names of Molecule scenarios. None means the default one. */
  readonly scenarios: readonly string[] | 'all';
  readonly images: readonly string[];
  readonly engine: EngineName | undefined;
  readonly network: string | undefined;
  readonly unprivileged: boolean;
  readonly keep: boolean;
  readonly host: string | undefined;
  readonly extraVars: readonly string[];
  readonly vaultPasswordFiles: readonly string[];
  readonly requireHandlers: boolean;
  readonly exerciseHandlers: boolean;
  readonly drift: boolean;
  readonly junitFile: string | undefined;
  readonly diff: boolean;
  readonly verbosity: number;
  /** Ends the test. Its reason is thrown once the containers are gone. */
  readonly signal: AbortSignal;
}
