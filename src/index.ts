// All that the package exports. It is promised for good, so it stays small.
import { loadSettings } from './config/settings.js';
import { describeFault, UserError } from './errors/user-error.js';
import type { JsonEvent } from './report/json-event-types.js';
import { toJsonEvent } from './report/json-events.js';
import { runPlaybooks } from './run/run-playbooks.js';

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
  const { forceHandlers, durableHandlers } = options;
  const settings = loadSettings({
    flags: { inventory, forks, forceHandlers, durableHandlers, tagsRun: tags, tagsSkip: skipTags },
    env: process.env,
    cwd: process.cwd(),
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
    repeatCommand: ['conn3x-playbook', ...(inventory ?? []).flatMap((source) => ['-i', source]), ...playbooks],
    stop: options.signal,
    onEvent(event) {
      const json = onEvent && toJsonEvent(event);
      if (json) onEvent(json);
    },
  });
}
