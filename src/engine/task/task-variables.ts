import type { Settings } from '../../config/settings.js';
import { withoutEffects } from '../../effects/evaluation.js';
import { attemptOr } from '../../errors/attempt.js';
import { mayBeHidden } from '../../playbook/scope.js';
import type { Task } from '../../playbook/tree.js';
import type { Templater, TemplateServices, Variables } from '../../template/contract.js';
import { createTemplater, lazyVariables } from '../../template/templater.js';
import type { RawDict, RawValue } from '../../values/raw-value.js';
import type { Dict, Value } from '../../values/value.js';
import { CONNECTION_VARIABLES, type Connecting } from '../../vars/connection-variables.js';
import type { Definition, LayeredVariables } from '../../vars/layers.js';
import type { PlayVariables } from '../../vars/play-variables.js';
import { Keywords } from '../keywords.js';
import type { Run } from '../run.js';

interface Source {
  readonly run: Pick<Run, 'settings' | 'services' | 'variables'>;
  readonly play: PlayVariables;
  readonly host: string;
  readonly task: Task;
  readonly own: LayeredVariables;
  /** Wins over all other variables: the loop's, and the task's own result so far. */
  readonly overlay: RawDict;
  readonly delegate?: { readonly name: string; readonly variables: LayeredVariables } | undefined;
  /** Gets the name of each variable that is read. */
  readonly reads?: Set<string> | undefined;
}

/** The variables of a task on one host, for one item. Nothing is rendered until it is asked for. */
export class TaskVariables implements Connecting {
  readonly templater: Templater;
  private readonly layered: LayeredVariables;
  private readonly services: TemplateServices;
  private cachedKeywords: Keywords | undefined;
  private cachedMachine: LayeredVariables | undefined;

  /** Throws if they cannot be put together, as when a vars file does not parse. */
  static of(
    { run, variables: play }: { run: Source['run']; variables: PlayVariables },
    host: string,
    task: Task,
    overlay: RawDict = new Map(),
  ): TaskVariables {
    return new TaskVariables({ run, play, host, task, own: play.visible(host, task.scope), overlay });
  }

  private constructor(private readonly source: Source) {
    const { run, task, own, overlay } = source;
    this.services = mayBeHidden(task.scope, run.settings) ? withWarningsHidden(run.services) : run.services;
    this.layered = run.variables.overlaid(own, overlay);
    this.templater = this.templaterWith((name) => CONNECTION_VARIABLES.get(name)?.(this));
  }

  get task(): Task {
    return this.source.task;
  }

  get host(): string {
    return this.source.host;
  }

  get settings(): Settings {
    return this.source.run.settings;
  }

  get machineName(): string {
    return this.source.delegate?.name ?? this.source.host;
  }

  get isDelegated(): boolean {
    return this.source.delegate !== undefined;
  }

  /** Keywords decide the connection, so the variables that mirror it are not worked out from them here. */
  get keywords(): Keywords {
    const mirrored = (name: string): RawValue | undefined =>
      name === 'ansible_host' ? this.host : name === 'ansible_delegated_vars' ? this.delegatedVariables() : undefined;
    return (this.cachedKeywords ??= Keywords.ofTask(this.task, this.templaterWith(mirrored)));
  }

  with(more: Iterable<readonly [string, RawValue]>): TaskVariables {
    return new TaskVariables({ ...this.source, overlay: new Map([...this.source.overlay, ...more]) });
  }

  /** Without a name, as the task's own host has them. */
  delegatedTo(name: string | undefined): TaskVariables {
    const { play, task, delegate } = this.source;
    if (name === delegate?.name) return this;
    return new TaskVariables({
      ...this.source,
      delegate: name === undefined ? undefined : { name, variables: play.visible(name, task.scope) },
    });
  }

  notingReadsIn(reads: Set<string>): TaskVariables {
    return new TaskVariables({ ...this.source, reads });
  }

  /** What some work reads, and from which layer. Gives nothing if it looks outside the variables, or fails. */
  readsOf(work: (templater: Templater) => unknown): Map<string, Definition | undefined> | undefined {
    const reads = new Set<string>();
    const definition = (name: string): Definition | undefined => {
      const mirrored = CONNECTION_VARIABLES.get(name)?.(this);
      return (
        this.layered.definitions(name)[0] ??
        (mirrored === undefined ? undefined : { kind: 'connection', value: mirrored })
      );
    };
    return attemptOr(undefined, () =>
      withoutEffects(() => {
        work(this.notingReadsIn(reads).templater);
        return new Map(Array.from(reads, (name) => [name, definition(name)]));
      }),
    );
  }

  machineVariable(name: string): Value | undefined {
    const { machine } = this;
    this.source.reads?.add(name);
    return machine.get(name) === undefined ? undefined : createTemplater(machine, this.services).variable(name);
  }

  delegatedVariables(): Dict | undefined {
    const { machine, machineName, isDelegated } = this;
    const variables: Variables = {
      get: (name) => (name === 'ansible_host' ? (machine.get(name) ?? machineName) : machine.get(name)),
      names: () => machine.names(),
    };
    return isDelegated ? new Map([[machineName, lazyVariables(variables, this.services)]]) : undefined;
  }

  /** A delegate is reached by its own variables, among which `inventory_hostname` stays that of the task's host. */
  private get machine(): LayeredVariables {
    const { run, host, delegate, overlay } = this.source;
    if (delegate === undefined) return this.layered;
    return (this.cachedMachine ??= run.variables.overlaid(
      delegate.variables,
      new Map(overlay).set('inventory_hostname', host),
    ));
  }

  private templaterWith(fallback: (name: string) => RawValue | undefined): Templater {
    const { layered } = this;
    const { reads } = this.source;
    const get = (name: string): RawValue | undefined => {
      reads?.add(name);
      const value = layered.get(name);
      return value === undefined ? fallback(name) : value;
    };
    return createTemplater(
      { get, names: () => layered.names(), isSecret: (name) => layered.isSecret(name) },
      this.services,
    );
  }
}

/** A template's warnings may quote its values. */
function withWarningsHidden(services: TemplateServices): TemplateServices {
  return { ...services, warn: (_message, position) => services.warn('a warning is hidden by no_log', position) };
}
