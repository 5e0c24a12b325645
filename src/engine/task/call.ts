import { StringDecoder } from 'node:string_decoder';
import { evaluate } from '../../effects/evaluation.js';
import { orThrow } from '../../errors/attempt.js';
import type { HostWriter } from '../../host/access.js';
import type { AccessOptions, Rider } from '../../host/pool.js';
import type { Script } from '../../host/script.js';
import type { CallingTask } from '../../modules/module.js';
import { applyCall, planPrepared, prepareCall, type PlannedCall, type PreparedCall } from '../../modules/run-module.js';
import { sourceText } from '../../values/raw-value.js';
import type { Batch } from '../batch.js';
import type { HostRun } from '../host-run.js';
import { defaultsOf } from './arguments.js';
import { changeInventory } from './effects.js';
import { logOfChange } from './host-log.js';
import { outcomeOfError, resultOutcome, type Outcome } from './outcome.js';
import type { ResolvedCall, ResolvedTask } from './resolve.js';
import type { TaskRun } from './task-run.js';
import { withinTimeout } from './timeout.js';

type Evaluate = CallingTask['evaluate'];

/** A task's call of its module, for one host and item. Its arguments are rendered once, however often it is tried. */
export class ModuleCall {
  constructor(
    private readonly batch: Batch,
    private readonly host: HostRun,
    private readonly resolved: ResolvedTask,
    readonly call: ResolvedCall,
  ) {}

  prepare(signal: AbortSignal, evaluateIn?: Evaluate): Promise<PreparedCall> {
    return prepareCall(this.call.module, this.call.args, this.describe(signal, false, evaluateIn));
  }

  /** Inspects and plans before its turn. Calls that reach the host alike share a way there, and so a round trip. */
  planAhead(
    prepared: PreparedCall,
    shared: Map<string, HostWriter>,
    options: AccessOptions,
    evaluateIn: Evaluate,
  ): Promise<PlannedCall> {
    const { abort } = this.batch.run;
    const way = JSON.stringify([this.call.destination(), orThrow(this.call.environment)]);
    const reader = shared.get(way) ?? this.lazyWriter({ signal: abort, ...options }, () => []);
    shared.set(way, reader);
    return planPrepared(prepared, reader, this.describe(abort, false, evaluateIn));
  }

  /** One attempt, within the task's `timeout`. */
  async run(taskRun: TaskRun, prepared: PreparedCall, planned?: PlannedCall): Promise<Outcome> {
    const { run } = this.batch;
    const { changesBegun } = taskRun;
    try {
      return await withinTimeout(this.call.timeoutSeconds, run.abort, (signal) =>
        this.planAndApply(taskRun, signal, prepared, planned),
      );
    } catch (error) {
      if (run.abort.aborted) throw error;
      return { ...outcomeOfError(error), mayHaveChanged: taskRun.changesBegun > changesBegun };
    }
  }

  private async planAndApply(
    taskRun: TaskRun,
    signal: AbortSignal,
    prepared: PreparedCall,
    known?: PlannedCall,
  ): Promise<Outcome> {
    const { run } = this.batch;
    const { handlers } = taskRun;
    const { noLog } = this.resolved.presentation;
    const log: (Script | undefined)[] = [];
    const options = { signal, onRoundTrip: () => void (taskRun.roundTrips += 1), onOutput: this.listener(taskRun) };
    const writer = this.lazyWriter({ aside: () => log.pop(), ...options }, () => handlers.takeRiders());
    const planned = known ?? (await planPrepared(prepared, writer, this.describe(signal, handlers.isFired)));
    let endChange: (() => void) | undefined;
    const beforeChange = async (): Promise<void> => {
      await handlers.beforeChange(this.call);
      taskRun.changesBegun += 1;
      if (!this.call.needsHost) return;
      endChange = run.machines.beginChange(this.call.destination().target);
      log.push(logOfChange(run, taskRun, prepared, noLog));
    };
    const applied = await applyCall(planned, writer, { beforeChange }).finally(() => endChange?.());

    const { result, warnings, effects } = applied;
    if (!noLog) for (const warning of warnings) run.services.warn(warning);
    if (changeInventory(run.inventory, this.host.name, effects)) result.set('changed', true);
    return resultOutcome(result, applied);
  }

  private describe(signal: AbortSignal, reapply: boolean, evaluateIn?: Evaluate): CallingTask {
    const { batch, call } = this;
    const { run } = batch;
    const { variables, presentation } = this.resolved;
    const { task, templater } = variables;
    return {
      hostName: this.host.name,
      position: task.position,
      written: { action: call.module, name: sourceText(task.name) ?? '', delegateTo: presentation.delegate?.name },
      actionPlugins: run.actionPlugins,
      templater,
      settings: run.settings,
      reapply,
      wantsDiff: call.wantsDiff,
      checkMode: call.checkMode,
      noLog: presentation.noLog,
      async: call.async,
      search: batch.searchOf(task),
      signal,
      evaluate: evaluateIn ?? ((work) => evaluate(work, signal)),
      defaultsFor: (module) => defaultsOf(batch, variables, module),
      target: () => call.destination().target,
      undelegatedTarget: () => call.undelegatedTarget(),
      targetVariable: (name) => variables.machineVariable(name),
      fact: (name) => run.variables.storeOf(variables.machineName).facts.get(name),
      prompt: (question, options) => run.prompt(question, { ...options, signal }),
      say: (text) => run.emit({ kind: 'message', text, verbosity: 0 }),
    };
  }

  /** A module that never uses it causes no connection, and a fault in its keywords then fails nothing. */
  private lazyWriter(options: AccessOptions, ownRiders: () => Rider[]): HostWriter {
    const { batch, host, call } = this;
    let access: HostWriter | undefined;
    const open = (): HostWriter => {
      if (access) return access;
      const destination = call.destination();
      const riders = (): Rider[] => [...host.handlers.ridersTo(destination), ...ownRiders()];
      access = batch.run.pool.access(destination.target, {
        environment: orThrow(call.environment),
        riders,
        ...options,
      });
      if (!destination.isDelegated) batch.connectAhead(this.resolved.variables.task);
      return access;
    };
    return {
      query: async (command, given) => open().query(command, given),
      run: async (command, given) => open().run(command, given),
      disconnect: async () => open().disconnect(),
      editLock: (path) => open().editLock(path),
    };
  }

  private listener({ info }: TaskRun): AccessOptions['onOutput'] {
    const { run } = this.batch;
    if (!run.options.live || this.resolved.presentation.noLog) return undefined;
    const decoders = { stdout: new StringDecoder(), stderr: new StringDecoder() };
    return (stream, bytes) =>
      run.emit({ kind: 'output', task: info, host: this.host.name, text: decoders[stream].write(bytes) });
  }
}
