import { resolveTarget, type Target } from '../../host/target.js';
import type { Task } from '../../playbook/tree.js';
import type { Templater, Variables } from '../../template/contract.js';
import { createTemplater } from '../../template/templater.js';
import type { RawDict, RawValue } from '../../values/raw-value.js';
import type { Value } from '../../values/value.js';
import { DictLayer } from '../../vars/layers.js';
import type { Batch } from '../batch.js';
import type { HostRun } from '../host-run.js';
import { Keywords } from '../keywords.js';
import { CONNECTION_VARIABLES, withConnectionVariables } from './connection-variables.js';
import { servicesOf } from './discretion.js';

/** A task as one host sees it, for one item: its variables and keywords, and the machine that it acts on. */
export class TaskView {
  readonly templater: Templater;
  readonly keywords: Keywords;
  private readonly variables: Variables;
  private cachedTarget: Target | undefined;
  private cachedMachine: { readonly name: string; readonly variables: Variables } | undefined;

  static of(batch: Batch, host: HostRun, task: Task): TaskView {
    const seesRaised = task.scope.inHandlers && host.raisedResults.size > 0;
    return new TaskView(batch, host.name, task, seesRaised ? new Map(host.raisedResults) : undefined);
  }

  constructor(
    readonly batch: Batch,
    readonly host: string,
    readonly task: Task,
    /** Wins over all other variables: the loop's, and the task's own result so far. */
    private readonly overlay?: RawDict,
  ) {
    const services = servicesOf(task, batch.run);
    this.variables = batch.variables
      .visible(host, task.scope)
      .with(new DictLayer('task run', overlay ? [overlay] : []));
    this.templater = createTemplater(
      withConnectionVariables(this.variables, (name) => CONNECTION_VARIABLES.get(name)?.(this)),
      services,
    );
    // Keywords decide the connection, so the variables that mirror it must not be worked out from them here.
    const undelegated = (name: string): RawValue | undefined => (name === 'ansible_host' ? host : undefined);
    this.keywords = Keywords.ofTask(
      task,
      createTemplater(withConnectionVariables(this.variables, undelegated), services),
    );
  }

  with(more: Iterable<readonly [string, RawValue]>): TaskView {
    return new TaskView(this.batch, this.host, this.task, new Map([...(this.overlay ?? []), ...more]));
  }

  get checkMode(): boolean {
    return this.keywords.flag('check_mode') ?? this.batch.run.options.check;
  }

  /** The host that `delegate_to` names. */
  get delegate(): string | undefined {
    return this.keywords.text('delegate_to') || undefined;
  }

  /** The inventory's name for the machine that the task acts on. */
  get machineName(): string {
    return this.machine.name;
  }

  /** A variable of that machine, if it has been set. */
  machineVariable(name: string): Value | undefined {
    const { variables } = this.machine;
    if (variables.get(name) === undefined) return undefined;
    return createTemplater(variables, this.batch.run.services).variable(name);
  }

  target(): Target {
    return (this.cachedTarget ??= this.targetOf(this.machineName, (name) => this.machineVariable(name)));
  }

  /** How the task's own host is reached, whatever `delegate_to` says. */
  undelegatedTarget(): Target {
    const templater = createTemplater(this.variables, this.batch.run.services);
    return this.targetOf(this.host, (name) =>
      this.variables.get(name) === undefined ? undefined : templater.variable(name),
    );
  }

  private targetOf(hostName: string, variable: (name: string) => Value | undefined): Target {
    const { keywords, batch } = this;
    return resolveTarget({
      hostName,
      variable,
      keywords: {
        connection: keywords.text('connection'),
        remoteUser: keywords.text('remote_user'),
        port: keywords.number('port'),
        become: keywords.flag('become'),
        becomeUser: keywords.text('become_user'),
        becomeMethod: keywords.text('become_method'),
        becomeFlags: keywords.text('become_flags'),
        becomeExe: keywords.text('become_exe'),
      },
      settings: batch.run.settings,
      passwords: batch.run.options.passwords,
      playbookFolder: batch.play.folder,
    });
  }

  /** A delegate is reached by its own variables, among which `inventory_hostname` stays that of the task's host. */
  private get machine(): { readonly name: string; readonly variables: Variables } {
    if (this.cachedMachine) return this.cachedMachine;
    const { delegate, host, batch, task } = this;
    const overlay = new Map([...(this.overlay ?? []), ['inventory_hostname', host]]);
    return (this.cachedMachine =
      delegate === undefined
        ? { name: host, variables: this.variables }
        : {
            name: delegate,
            variables: batch.variables.visible(delegate, task.scope).with(new DictLayer('task run', [overlay])),
          });
  }
}
