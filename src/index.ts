// All that the package exports. It is promised for good, so it stays small.
import { resolve } from 'node:path';
import { loadSettings } from './config/settings.js';
import { describeFault, UserError } from './errors/user-error.js';
import type { JsonEvent } from './report/json-event-types.js';
import { toJsonEvent } from './report/json-events.js';
import { runPlaybooks } from './run/run-playbooks.js';
import { FILL_IN } from './vars/extra-vars.js';

export type { JsonEvent as PlaybookEvent };

/** Each option is the flag of `conn3x-playbook` of the same name. The rest comes from `ansible.cfg` and the environment. */
export interface PlaybookOptions {
  readonly playbooks: readonly string[];
  readonly inventory?: readonly string[];
  readonly limit?: string;
  /** Any JSON. Text in it is templated, as with `-e`. */
  readonly extraVars?: Readonly<Record<string, unknown>>;
  readonly tags?: readonly string[];
  readonly skipTags?: readonly string[];
  readonly forks?: number;
  readonly check?: boolean;
  readonly diff?: boolean;
  readonly forceHandlers?: boolean;
  readonly durableHandlers?: boolean;
  readonly notify?: readonly string[];
  readonly vaultPasswordFiles?: readonly string[];
  /** The directory that relative paths and `ansible.cfg` are found from. By default that of the process. */
  readonly cwd?: string;
  /** The environment for settings, lookups and local commands. By default that of the process. */
  readonly env?: Readonly<Record<string, string | undefined>>;
  /** Gets the events that `--events` writes. Nothing is printed. */
  readonly onEvent?: (event: JsonEvent) => void;
  /** Once it is aborted nothing new starts, and running tasks are left to end. */
  readonly signal?: AbortSignal;
}

export interface PlaybookResult {
  /** As the command would exit: 0, 2 if a host failed, 4 if one was unreachable, 99 if the run was stopped. */
  readonly exitCode: number;
}

/** A fault in the playbook or its files that ended the run. The message names the place. */
export class PlaybookError extends Error {
  constructor(
    message: string,
    readonly exitCode: number,
  ) {
    super(message);
  }
}

export async function runPlaybook(options: PlaybookOptions): Promise<PlaybookResult> {
  try {
    return { exitCode: await run(options) };
  } catch (error) {
    throw error instanceof UserError ? new PlaybookError(describeFault(error), error.exitCode) : error;
  }
}

function run(options: PlaybookOptions): Promise<number> {
  const { playbooks, inventory, limit, extraVars, tags, skipTags, forks, check, diff, notify, onEvent } = options;
  const { forceHandlers, durableHandlers, env = process.env } = options;
  const cwd = resolve(options.cwd ?? '.');
  const sources = inventory?.map((source) => (source.includes(',') ? source : resolve(cwd, source)));
  const settings = loadSettings({
    flags: { inventory: sources, forks, forceHandlers, durableHandlers, tagsRun: tags, tagsSkip: skipTags },
    env: { ...env },
    cwd,
    warn: (text) => onEvent?.({ kind: 'warning', text, place: null }),
  });
  return runPlaybooks({
    playbooks,
    settings,
    limit,
    extraVars: extraVars && [JSON.stringify(extraVars)],
    check,
    diff: diff ?? settings.diffAlways,
    notify,
    vault: { passwordFiles: options.vaultPasswordFiles },
    repeatCommand: commandFor(options),
    stop: options.signal,
    onEvent(event) {
      const json = onEvent && toJsonEvent(event);
      if (json) onEvent(json);
    },
  });
}

/** The command line that repeats a run, for the report of its handlers. */
function commandFor(options: PlaybookOptions): string[] {
  const { playbooks, inventory, extraVars, tags, skipTags, forceHandlers, durableHandlers, vaultPasswordFiles } =
    options;
  const each = (flag: string, values: readonly string[] = []): string[] => values.flatMap((value) => [flag, value]);
  return [
    'conn3x-playbook',
    ...each('-i', inventory),
    ...each('--tags', tags),
    ...each('--skip-tags', skipTags),
    ...each('--vault-password-file', vaultPasswordFiles),
    ...each('-e', extraVars && [FILL_IN]),
    ...(forceHandlers ? ['--force-handlers'] : []),
    ...(durableHandlers === undefined ? [] : [durableHandlers ? '--durable-handlers' : '--no-durable-handlers']),
    ...playbooks,
  ];
}
