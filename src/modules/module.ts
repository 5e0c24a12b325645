import type { Settings } from '../config/settings.js';
import type { Position } from '../errors/position.js';
import { UserError, type ErrorDetails } from '../errors/user-error.js';
import type { HostReader, HostWriter } from '../host/access.js';
import type { Target } from '../host/target.js';
import type { Templater } from '../template/contract.js';
import type { RawDict } from '../values/raw-value.js';
import type { Dict, Fields, Value } from '../values/value.js';
import type { Rule } from './argument-rules.js';
import type { ArgumentSpec, ArgumentsOf } from './arguments.js';

/** A module inspects a host and plans changes. The runner decides whether they are applied. */
export interface Module<Spec extends ArgumentSpec = ArgumentSpec, State = unknown> {
  readonly name: string;
  readonly args: Spec;
  /** Which arguments go together, such as `rule.exclusive('src', 'content')`. */
  readonly rules?: readonly Rule[];
  /** Takes arguments beyond `args`, as `set_fact` does, and finds them in `task.otherArguments`. */
  readonly takesOtherArguments?: boolean;
  /** Words that are not name=value are one more argument, `_raw_params`, even if they are a template of a dict. */
  readonly keepsStrayWords?: boolean;
  /** Its result is printed at any verbosity, as that of `debug` is. A plan may say otherwise. */
  readonly showsResult?: boolean;
  /** Starts a job on the host when `task.async` is set. For other modules the runner sees to `async`. */
  readonly startsJobs?: boolean;
  /** Whether the call does something, rather than describes a state. A subscriber that does is skipped unless fired. */
  isAction?(args: ArgumentsOf<Spec>): boolean;
  /** Reads all that `plan` needs, in one round trip where the host is converged. */
  inspect(args: ArgumentsOf<Spec>, reader: HostReader, task: ModuleContext): State | Promise<State>;
  /** Pure. No changes means `ok`. */
  plan(args: ArgumentsOf<Spec>, state: State, task: TaskContext): Plan;
}

export function defineModule<const Spec extends ArgumentSpec, State>(module: Module<Spec, State>): Module<Spec, State> {
  return module;
}

export interface Plan {
  /** Keys as `ansible-playbook` gives them; whole numbers are `bigint`. `changed` is derived unless it is set here. */
  readonly result: Fields;
  readonly changes: readonly Change[];
  /** What the engine should do on the controller. These happen in check mode too. */
  readonly effects?: readonly Effect[];
  readonly showsResult?: boolean;
  readonly warnings?: readonly string[];
  /** Shown with the error of a `result` that has `failed`, and no part of that result. */
  readonly hint?: string | undefined;
  /** Files on the host whose content this call keeps. */
  readonly managedFiles?: readonly string[];
}

export interface Change {
  readonly summary: string;
  readonly diff?: Diff | undefined;
  /** Nobody can tell beforehand what it does. Check mode skips the task, unless there is `predict`. */
  readonly opaque?: boolean;
  /** Stands in for `apply` in check mode, and adds to the result as it would. */
  predict?(reader: HostReader): Fields | Promise<Fields>;
  /** Fields that it returns join the result. With `changed: false` among them, this change counts as none. */
  apply(writer: HostWriter): Promise<Fields | void>;
}

/** Text, or attributes shown as JSON, or lines that are ready to print. */
export interface Diff {
  readonly before?: string | Dict;
  readonly after?: string | Dict;
  readonly beforeHeader?: string | undefined;
  readonly afterHeader?: string | undefined;
  readonly prepared?: string;
}

/** Gathered facts need no effect: they are the result's `ansible_facts`, unless an effect sets variables. */
export type Effect =
  | { readonly kind: 'set-facts'; readonly variables: Dict; readonly cacheable: boolean }
  | { readonly kind: 'include-vars'; readonly variables: RawDict }
  | { readonly kind: 'add-host'; readonly name: string; readonly groups: readonly string[]; readonly variables: Dict }
  | { readonly kind: 'group-by'; readonly group: string; readonly parents: readonly string[] }
  | { readonly kind: 'set-stats'; readonly data: Dict; readonly perHost: boolean; readonly aggregate: boolean };

/** What a module may know of the task that calls it. */
export interface TaskContext {
  /** The inventory host, which under `delegate_to` is not the machine that is read and written. */
  readonly hostName: string;
  readonly position: Position;
  /** What an action plugin reads from its task. `action` is the module as the task spells it. */
  readonly written: { readonly action: string; readonly name: string; readonly delegateTo: string | undefined };
  readonly actionPlugins: ActionPlugins;
  readonly templater: Templater;
  readonly settings: Settings;
  /** A fired subscriber: plan the change even though the host is as it should be. */
  readonly reapply: boolean;
  /** Diffs will be shown, so content that only a diff needs is worth reading. */
  readonly wantsDiff: boolean;
  /** For the few modules that hand the mode on, or may not wait in it. The runner is what holds changes back. */
  readonly checkMode: boolean;
  readonly noLog: boolean;
  readonly async: { readonly seconds: number; readonly pollSeconds: number } | undefined;
  readonly otherArguments: Dict;
  readonly search: ModuleSearch;
  /** Aborted when the task times out or the run is stopped. */
  readonly signal: AbortSignal;
  /**
   * Runs synchronous work that renders a template or matches the user's regular expression, and so may have to wait.
   * `plan` already runs in here. While the engine looks ahead, any effect is refused.
   */
  evaluate<Result>(work: () => Result): Promise<Result>;
  /** What `module_defaults` gives another module, to which this one hands its work. */
  defaultsFor?(module: string): RawDict;
  /** How the machine that the task acts on is reached. */
  target(): Target;
  /** Under `delegate_to`, how the inventory host itself is reached. */
  undelegatedTarget?(): Target | undefined;
  /** A variable of that machine, such as `ansible_python_interpreter`. Without this, the inventory host's is read. */
  targetVariable?(name: string): Value | undefined;
  /** A fact of that machine, without the `ansible_` prefix, if facts were gathered. */
  fact(name: string): Value | undefined;
  /** Asks the operator. Gives `undefined` if there is no terminal. */
  prompt(question: string, options: { readonly echo: boolean }): Promise<string | undefined>;
  /** Prints a line in the run's output. */
  say(text: string): void;
}

/** Runs Python action plugins. */
export interface ActionPlugins {
  moduleFor(name: string): Promise<Module>;
}

/** A task as the engine describes it, before its arguments are read. */
export type CallingTask = Omit<TaskContext, 'otherArguments'>;

export interface ModuleContext extends TaskContext {
  /** Inspects and plans as another module would, native or bridged: `package` hands its work to `apt` or `dnf`. */
  planThrough(name: string, args: Dict): Promise<Plan>;
}

/** Where a module that is not native is looked for. */
export interface ModuleSearch {
  /** Playbook and role folders, nearest first. Each may hold `library/` and `module_utils/`. */
  readonly folders: readonly string[];
  /** The `collections` keyword. */
  readonly collections: readonly string[];
  /** An action plugin that calls the module of its own name gets the module. */
  readonly skipsActionPlugins?: boolean;
}

/** Fails the task, with these fields beside `msg` in its result. */
export class ModuleFailure extends UserError {
  constructor(
    message: string,
    readonly fields: Fields = {},
    details: ErrorDetails = {},
  ) {
    super(message, details);
  }
}

/** A failure of `apply` that is known to have left the host as it was, as when `validate` refuses a file. */
export class NothingChanged extends ModuleFailure {}
