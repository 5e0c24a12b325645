import { attempt, attemptOr, orThrow } from '../../errors/attempt.js';
import { UserError } from '../../errors/user-error.js';
import type { Destination, ItemCall } from '../../handlers/contract.js';
import type { Target } from '../../host/target.js';
import type { CallingTask } from '../../modules/module.js';
import { nativeModule } from '../../modules/registry.js';
import { writtenText } from '../../playbook/fields.js';
import { includeTarget, type IncludeTarget } from '../../playbook/include-arguments.js';
import type { RawDict } from '../../values/raw-value.js';
import type { Report } from '../events.js';
import type { OpenPlay } from '../play/open-play.js';
import { argumentsOf, environmentOf, moduleNameOf } from './arguments.js';
import { skipOf } from './conditions.js';
import { delegateOf, destinationOf, targetKeywordsOf } from './destination.js';
import type { LoopItem } from './loop.js';
import { outcomeOfError, type Outcome } from './outcome.js';
import type { TaskVariables } from './task-variables.js';

const DEFAULT_RETRIES = 3;
const DEFAULT_DELAY_SECONDS = 5;

/** A task for one host and one item, with each keyword rendered once. */
export interface ResolvedTask {
  /** They know the delegate. */
  readonly variables: TaskVariables;
  readonly presentation: Presentation;
  /** What it is to do, or its outcome if that is nothing: it is skipped, or cannot be rendered. */
  readonly work:
    | ResolvedCall
    | { readonly kind: 'include'; readonly target: IncludeTarget }
    | { readonly kind: 'none'; readonly outcome: Outcome };
}

/** What the task's keywords say about any outcome: how it is shown, and whether a failure counts. */
export interface Presentation {
  readonly noLog: boolean;
  readonly ignoresErrors: boolean;
  readonly ignoresUnreachable: boolean;
  readonly delegate: Report['delegate'];
}

export interface ResolvedCall extends ItemCall {
  readonly kind: 'call';
  readonly module: string;
  /** Not yet rendered, since the module may want some of them as written. */
  readonly args: RawDict;
  /** Its `notify` is rendered again once there is a result. */
  readonly notifyReadsResult: boolean;
  readonly wantsDiff: boolean;
  readonly timeoutSeconds: number;
  readonly async: CallingTask['async'];
  readonly retries: number;
  readonly delaySeconds: number;
  /** The host that gets its facts, under `delegate_facts`. */
  readonly factsHost: string | undefined;
  /** A fault in it counts only if the task comes to need its host. */
  readonly environment: Record<string, string> | UserError | undefined;
  /** Under `delegate_to`, how the inventory host itself is reached. */
  undelegatedTarget(): Target | undefined;
}

/** In Ansible's stages: the delegate, then `when`, and the rest only if that holds. It may be run more than once. */
export function resolveTask(play: OpenPlay, own: TaskVariables, item: LoopItem | undefined): ResolvedTask {
  const delegated = attempt(() => own.delegatedTo(delegateOf(own)));
  const variables = delegated instanceof UserError ? own : delegated;
  const work = attempt((): ResolvedTask['work'] => {
    const outcome = skipOf(variables);
    if (outcome) return { kind: 'none', outcome };
    const { action } = variables.task;
    if (!action.directive) return resolveCall(play, orThrow(delegated), item);
    const { templater, settings } = variables;
    return {
      kind: 'include',
      target: includeTarget(action, (raw) => templater.resolve(raw), settings.privateRoleVars),
    };
  });
  if (work instanceof UserError) {
    const written =
      delegated instanceof UserError ? writtenText(own.task.scope.keywords.get('delegate_to')?.value ?? '') : '';
    const presentation = presentationOf(variables, written || undefined);
    return { variables, presentation, work: { kind: 'none', outcome: outcomeOfError(work) } };
  }
  if (work.kind === 'none') return { variables, presentation: { ...UNSHOWN, noLog: noLogOf(variables) }, work };
  const address = (): string | undefined => {
    const { connection, address } = (work.kind === 'call' ? work.destination() : destinationOf(play, variables)).target;
    return connection === 'local' ? undefined : address;
  };
  return { variables, presentation: presentationOf(variables, undefined, address), work };
}

const UNSHOWN = { ignoresErrors: false, ignoresUnreachable: false, delegate: undefined };

export function presentationOf(
  variables: TaskVariables,
  writtenDelegate?: string,
  addressOf?: () => string | undefined,
): Presentation {
  const flag = (name: string): boolean => attemptOr(false, () => variables.keywords.flag(name) ?? false);
  const name = variables.isDelegated ? variables.machineName : writtenDelegate;
  return {
    noLog: noLogOf(variables),
    ignoresErrors: flag('ignore_errors'),
    ignoresUnreachable: flag('ignore_unreachable'),
    delegate: name === undefined ? undefined : { name, address: attemptOr(undefined, () => addressOf?.()) ?? name },
  };
}

/** Under `--handlers-only` every task but a handler is in check mode, whatever it says itself. */
export function checkModeOf({ run: { options } }: Pick<OpenPlay, 'run'>, { task, keywords }: TaskVariables): boolean {
  return (options.handlersOnly && !task.scope.inHandlers) || (keywords.flag('check_mode') ?? options.check);
}

/** If it cannot be told whether a result is secret, it is. */
function noLogOf({ keywords, settings }: TaskVariables): boolean {
  return attemptOr(true, () => keywords.flag('no_log') ?? settings.noLog);
}

function resolveCall(play: OpenPlay, variables: TaskVariables, item: LoopItem | undefined): ResolvedCall {
  const { task, keywords, settings } = variables;
  const module = moduleNameOf(variables);
  const entry = nativeModule(module);
  const needsHost = !entry?.needsNoHost;
  // A `notify` may use the task's own result. Any other fault in it must show before the host is changed.
  const notifyReads = new Set<string>();
  const notifying =
    task.register && task.scope.keywords.has('notify') ? variables.notingReadsIn(notifyReads) : variables;
  const notify = attempt(() => notifying.keywords.texts('notify'));
  const notifyReadsResult = notifyReads.has(task.register ?? '');
  if (notify instanceof UserError && !notifyReadsResult) throw notify;
  const seconds = keywords.number('async') ?? 0;
  const pollSeconds = keywords.number('poll') ?? settings.pollInterval;
  const delay = keywords.number('delay') ?? DEFAULT_DELAY_SECONDS;

  const targetKeywords = attempt(() => targetKeywordsOf(keywords));
  const destinationFor = (machine: TaskVariables): Destination => destinationOf(play, machine, orThrow(targetKeywords));
  // The connection's variables are not even rendered for a module that needs none.
  const destination = needsHost ? attempt(() => destinationFor(variables)) : undefined;
  return {
    kind: 'call',
    module,
    args: argumentsOf(play, variables, module),
    item: item?.item,
    checkMode: checkModeOf(play, variables),
    wantsDiff: keywords.flag('diff') ?? play.run.options.diff,
    timeoutSeconds: keywords.number('timeout') ?? settings.taskTimeout,
    async: seconds > 0 ? { seconds, pollSeconds } : undefined,
    retries: Math.max(0, Math.trunc(keywords.number('retries') ?? (task.until.length > 0 ? DEFAULT_RETRIES : 0))),
    delaySeconds: delay < 0 ? 1 : delay,
    factsHost: keywords.flag('delegate_facts') && variables.isDelegated ? variables.machineName : undefined,
    environment: attempt(() => environmentOf(play, variables)),
    notify,
    notifyReadsResult,
    triggers: triggersOf(variables, item),
    needsHost,
    isDelegated: variables.isDelegated,
    changesFromController: entry?.changesFromController ?? false,
    reboots: entry?.reboots ?? false,
    runs: entry === undefined ? 'python' : entry.takesCommandLine ? 'command' : 'native',
    destination: () => (destination ? orThrow(destination) : destinationFor(variables)),
    undelegatedTarget: () =>
      variables.isDelegated ? destinationFor(variables.delegatedTo(undefined)).target : undefined,
  };
}

function triggersOf(variables: TaskVariables, item: LoopItem | undefined): ItemCall['triggers'] {
  const { triggers } = variables.task;
  if (triggers === undefined) return undefined;
  const reads = new Set<string>();
  const value = variables.notingReadsIn(reads).templater.resolve(triggers.value) ?? null;
  return { value, readsItem: [...(item?.variables.keys() ?? [])].some((name) => reads.has(name)) };
}
