import type { Settings } from '../config/settings.js';
import type { RunEvent } from '../engine/events.js';

/** Everything that one call of `conn3x-playbook` asks for. Flags that are settings have gone into `settings`. */
export interface RunRequest {
  readonly playbooks: readonly string[];
  readonly settings: Settings;
  readonly limit?: string | undefined;
  /** Each as given to `-e`. */
  readonly extraVars?: readonly string[];
  readonly check?: boolean;
  readonly diff?: boolean;
  readonly startAtTask?: string | undefined;
  readonly step?: boolean;
  readonly vault?: {
    readonly ids?: readonly string[];
    readonly passwordFiles?: readonly string[];
    readonly ask?: boolean;
  };
  readonly passwords?: { readonly connection?: string | undefined; readonly become?: string | undefined };
  /** Handlers or topics that every host starts with queued. */
  readonly notify?: readonly string[];
  /** Folders by the names of their roles, which win over the search path. */
  readonly roleAliases?: ReadonlyMap<string, string>;
  /** Queues every handler of every play, for its last flush. */
  readonly notifyAll?: boolean;
  readonly adoptHandlers?: boolean;
  /** Emits `output` events. */
  readonly live?: boolean;
  /** Done in place of running tasks. What they print comes as `message` events. */
  readonly inquiries?: readonly Inquiry[];
  /** The start of a command line that repeats this run: the program and its flags, with no limit, filter or secret. */
  readonly repeatCommand?: readonly string[];
  readonly onEvent: (event: RunEvent) => void;
  /** Settles when the reader of events has caught up. The engine waits for it between tasks. */
  readonly drained?: () => Promise<void> | undefined;
  /** Asks the operator. Gives `undefined` if there is no terminal, unless `orStdin` lets a line of stdin answer. */
  readonly prompt?: (
    question: string,
    options: { readonly echo: boolean; readonly orStdin?: boolean; readonly signal?: AbortSignal },
  ) => Promise<string | undefined>;
  /** Start nothing new, and let running tasks end. */
  readonly stop?: AbortSignal | undefined;
  /** End running tasks too. */
  readonly abort?: AbortSignal | undefined;
}

export type Inquiry =
  | 'syntax-check'
  | 'check-compat'
  | 'list-hosts'
  | 'list-tasks'
  | 'list-tags'
  | 'list-handlers'
  | 'graph-handlers'
  | 'list-owed'
  | 'forget-owed';
