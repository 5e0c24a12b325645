import type { Settings } from '../config/settings.js';
import type { RunEvent, TaskInfo } from '../engine/events.js';
import type { Prompt } from '../engine/task-filter.js';
import type { Printer } from '../report/reporter.js';
import type { TemplateServices } from '../template/contract.js';
import type { RawValue } from '../values/raw-value.js';
import type { VaultTexts } from '../vault/vault-texts.js';

/** Everything that one call of `conn3x-playbook` asks for. Flags that are settings have gone into `settings`. */
export interface RunRequest {
  readonly playbooks: readonly string[];
  /** The content of the one playbook, for an ad hoc command. Its name then only says where `playbook_dir` is. */
  readonly document?: RawValue;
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
  /** The number of the one play that `notify` is for. */
  readonly notifyPlay?: number | undefined;
  /** Tasks run in check mode and notify nothing. Only what `notify` names really runs. */
  readonly handlersOnly?: boolean;
  /** Folders by the names of their roles, which win over the search path. */
  readonly roleAliases?: ReadonlyMap<string, string>;
  /** Queues every handler of every play, for its last flush. */
  readonly notifyAll?: boolean;
  readonly adoptHandlers?: boolean;
  /** Emits `output` events. */
  readonly live?: boolean;
  /** Events hold what `no_log` would hide. */
  readonly showsSecrets?: boolean;
  /** Collects what comes out of a vault, for a caller that masks text of its own. */
  readonly vaultTexts?: VaultTexts | undefined;
  /** Asked after a task has changed a host and notified. If it says so, the host fails there. */
  readonly failsAfter?: (task: TaskInfo, host: string) => boolean;
  readonly onBranch?: TemplateServices['onBranch'];
  readonly flushCache?: boolean;
  /** Where callback plugins print, and how the one that prints the run takes stdout over. */
  readonly printer?: Printer;
  readonly lendStdout?: () => Printer;
  /** Done in place of running tasks. What they print comes as `message` events. */
  readonly inquiries?: readonly Inquiry[];
  /** The variables of the inquiry `explain`. */
  readonly explain?: readonly string[];
  /** The start of a command line that repeats this run: the program and its flags, with no limit or secret. */
  readonly repeatCommand?: readonly string[];
  readonly onEvent: (event: RunEvent) => void;
  /** Settles when the reader of events has caught up. The engine waits for it between tasks. */
  readonly drained?: () => Promise<void> | undefined;
  readonly prompt?: Prompt;
  /** Start nothing new, and let running tasks end. */
  readonly stop?: AbortSignal | undefined;
  /** End running tasks too. */
  readonly abort?: AbortSignal | undefined;
}

export type Inquiry =
  | 'syntax-check'
  | 'check-compat'
  | 'explain'
  | 'list-hosts'
  | 'list-tasks'
  | 'list-tags'
  | 'list-handlers'
  | 'graph-handlers'
  | 'list-owed'
  | 'forget-owed';
