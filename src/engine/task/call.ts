import { StringDecoder } from 'node:string_decoder';
import { evaluate } from '../../effects/evaluation.js';
import { UserError } from '../../errors/user-error.js';
import type { HostWriter } from '../../host/access.js';
import type { AccessOptions } from '../../host/pool.js';
import type { CallingTask } from '../../modules/module.js';
import { applyCall, isActionCall, planCall, type ModuleOutcome, type PlannedCall } from '../../modules/run-module.js';
import type { RawDict } from '../../values/raw-value.js';
import { dict } from '../../values/value.js';
import type { Bookkeeper } from '../durable/bookkeeper.js';
import type { Visit } from '../visit.js';
import { argumentsOf, environmentOf, moduleNameOf, searchOf } from './arguments.js';
import { connectOthersAhead } from './connect-ahead.js';
import { changeInventory } from './effects.js';
import { outcomeOfError, statusOf, type Outcome } from './outcome.js';
import type { TaskView } from './view.js';

/** A task's call of its module, for one host and item. */
export class ModuleCall {
  private readonly name: string;
  private readonly args: RawDict;

  constructor(
    private readonly visit: Visit,
    private readonly view: TaskView,
  ) {
    this.name = moduleNameOf(view);
    this.args = argumentsOf(view, this.name);
  }

  isAction(): Promise<boolean> {
    return isActionCall(this.name, this.args, this.describe(this.visit.batch.run.abort));
  }

  /** Inspects and plans, beside other items. Those that reach the host alike share a way there, and so a round trip. */
  planAhead(shared: Map<string, HostWriter>, books: Bookkeeper | undefined): Promise<PlannedCall> {
    const task = this.describe(this.visit.batch.run.abort);
    const way = JSON.stringify([this.view.target(), environmentOf(this.view)]);
    const reader = shared.get(way) ?? this.lazyWriter(task, books);
    shared.set(way, reader);
    return planCall(this.name, this.args, reader, task);
  }

  /** One attempt, within the task's `timeout`. */
  async run(books: Bookkeeper | undefined, planned?: PlannedCall): Promise<Outcome> {
    const { abort, settings } = this.visit.batch.run;
    const seconds = this.view.keywords.number('timeout') ?? settings.taskTimeout;
    // Node 20 collects a timeout signal that only `AbortSignal.any` refers to, and it then never fires.
    const timeUp = seconds > 0 ? AbortSignal.timeout(seconds * 1000) : undefined;
    const signal = timeUp ? AbortSignal.any([abort, timeUp]) : abort;
    try {
      return this.conclude(await this.planAndApply(signal, books, planned));
    } catch (error) {
      if (abort.aborted) throw error;
      if (!timeUp?.aborted) return outcomeOfError(error);
      const outcome = outcomeOfError(new UserError(`Timed out after ${seconds} second(s).`));
      outcome.result.set('timedout', dict({ frame: '', period: BigInt(Math.trunc(seconds)) }));
      return { ...outcome, mayHaveChanged: true };
    }
  }

  private async planAndApply(
    signal: AbortSignal,
    books: Bookkeeper | undefined,
    known?: PlannedCall,
  ): Promise<ModuleOutcome> {
    const task = known?.task ?? this.describe(signal);
    const writer = this.lazyWriter(task, books);
    const planned = known ?? (await planCall(this.name, this.args, writer, task));
    const beforeChange = async (): Promise<void> => {
      await books?.beforeChange(this.view);
      this.visit.changesBegun += 1;
    };
    return applyCall(planned, writer, { beforeChange });
  }

  private conclude(outcome: ModuleOutcome): Outcome {
    const { result, showsResult, diffs, effects, managedFiles, fault, warnings, touchedHost } = outcome;
    if (warnings.length > 0 && !this.noLog) for (const warning of warnings) this.visit.batch.run.services.warn(warning);
    if (changeInventory(this.visit, effects)) result.set('changed', true);
    return {
      status: statusOf(result),
      result,
      showsResult,
      diffs,
      effects,
      managedFiles,
      fault,
      mayHaveChanged: touchedHost,
    };
  }

  private get noLog(): boolean {
    return this.view.keywords.flag('no_log') ?? this.visit.batch.run.settings.noLog;
  }

  private describe(signal: AbortSignal): CallingTask {
    const { visit, view } = this;
    const { run } = visit.batch;
    const { keywords } = view;
    const seconds = keywords.number('async') ?? 0;
    return {
      hostName: view.host,
      position: view.task.position,
      templater: view.templater,
      settings: run.settings,
      reapply: visit.firing !== undefined,
      wantsDiff: keywords.flag('diff') ?? run.options.diff,
      checkMode: view.checkMode,
      noLog: this.noLog,
      async: seconds > 0 ? { seconds, pollSeconds: keywords.number('poll') ?? run.settings.pollInterval } : undefined,
      get search() {
        return searchOf(view.task, visit.batch.play, run.sources);
      },
      signal,
      evaluate: (work) => evaluate(work, signal),
      target: () => view.target(),
      undelegatedTarget: () => (view.delegate === undefined ? undefined : view.undelegatedTarget()),
      targetVariable: (name) => view.machineVariable(name),
      fact: (name) => run.variables.storeOf(view.machineName).facts.get(name),
      prompt: (question, options) => run.prompt(question, { ...options, signal }),
      say: (text) => run.emit({ kind: 'message', text, verbosity: 0 }),
    };
  }

  /** Most of what decides a connection is not even rendered for a module that needs none. */
  private lazyWriter(task: CallingTask, books: Bookkeeper | undefined): HostWriter {
    const { visit, view } = this;
    let access: HostWriter | undefined;
    const open = (): HostWriter => {
      if (access) return access;
      access = visit.batch.run.pool.access(view.target(), this.accessOptions(task));
      connectOthersAhead(view);
      books?.whenActing(view);
      return access;
    };
    return {
      query: async (command, options) => open().query(command, options),
      run: async (command, options) => open().run(command, options),
      disconnect: async () => open().disconnect(),
      editLock: (path) => open().editLock(path),
    };
  }

  private accessOptions({ signal, noLog }: CallingTask): AccessOptions {
    const { visit, view } = this;
    const { run } = visit.batch;
    const options = { signal, environment: environmentOf(view), onRoundTrip: () => void (visit.roundTrips += 1) };
    if (!run.options.live || noLog) return options;
    const decoders = { stdout: new StringDecoder(), stderr: new StringDecoder() };
    return {
      ...options,
      onOutput: (stream, bytes) =>
        run.emit({ kind: 'output', task: visit.info, host: view.host, text: decoders[stream].write(bytes) }),
    };
  }
}
