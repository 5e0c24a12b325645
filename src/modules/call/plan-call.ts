import { attemptOr } from '../../errors/attempt.js';
import { UserError } from '../../errors/user-error.js';
import type { HostReader } from '../../host/access.js';
import { UnreachableError } from '../../host/errors.js';
import type { RawDict } from '../../values/raw-value.js';
import { Places } from '../bridge/places.js';
import { checkArguments, unknownArguments } from './check-arguments.js';
import { isControllerAction } from '../controller-actions.js';
import type { ModuleEntry } from '../entry.js';
import { expandPathArguments } from '../host-paths.js';
import type { CallingTask, Module, ModuleContext, Plan } from '../module.js';
import { renderArguments, type RenderedArguments } from './render-arguments.js';
import { locateModule, type BridgedLocation } from '../resolve.js';
import { Secrets } from './secrets.js';

export interface PlannedCall {
  /** The module as the task spells it. */
  readonly name: string;
  /** Empty if there is a fault. */
  readonly plan: Plan;
  readonly fault?: UserError;
  readonly task: CallingTask;
  readonly secrets: Secrets;
  readonly startsJobs?: boolean | undefined;
}

/** A module with its arguments rendered, or why there is no such module. */
export type PreparedCall = Call | UserError;

interface Call {
  readonly name: string;
  /** Only a native module has one. */
  readonly entry: ModuleEntry | undefined;
  readonly module: Module;
  readonly args: RenderedArguments;
}

/** Renders and checks the arguments, inspects the host and plans. It changes nothing. */
export async function planCall(
  name: string,
  args: RawDict,
  reader: HostReader,
  task: CallingTask,
): Promise<PlannedCall> {
  return planPrepared(await prepareCall(name, args, task), reader, task);
}

export async function planPrepared(call: PreparedCall, reader: HostReader, task: CallingTask): Promise<PlannedCall> {
  const secrets = new Secrets();
  const { name } = call;
  try {
    if (call instanceof UserError) throw call;
    const plan = await planChosen(call, reader, task, secrets);
    return { name, task, secrets, plan, startsJobs: call.module.startsJobs };
  } catch (error) {
    return { name, task, secrets, plan: { result: {}, changes: [] }, fault: asFault(error, task) };
  }
}

/** Whether the call does something, rather than describes a state. A faulty call is none, so that it runs and fails. */
export function isActionPrepared(call: PreparedCall): boolean {
  if (call instanceof UserError) return false;
  const { name, module, args } = call;
  return attemptOr(
    false,
    () => module.isAction?.(checkArguments(name, module, args.values, args.unrendered).values) ?? false,
  );
}

/** Gives back an error that fails the task, and throws any that must end more than the task. */
export function asFault(error: unknown, { signal }: CallingTask): UserError {
  if (signal.aborted || error instanceof UnreachableError || !(error instanceof UserError)) throw error;
  return error;
}

/** Finds the module and renders its arguments. A fault in those is thrown, since the task then has no result at all. */
export async function prepareCall(name: string, args: RawDict, task: CallingTask): Promise<PreparedCall> {
  const location = locateModule(name, task.search, task.settings);
  if (location.kind === 'missing') return new UserError(location.reason, { hint: location.hint });
  const entry = location.kind === 'native' ? location.entry : undefined;
  const module = await (location.kind === 'native'
    ? location.entry.load()
    : location.kind === 'action'
      ? task.actionPlugins.moduleFor(location.name)
      : bridge(name, location));
  return { name, entry, module, args: await task.evaluate(() => renderArguments(module, args, task)) };
}

async function bridge(name: string, location: BridgedLocation): Promise<Module> {
  return (await import('../bridge/bridged-module.js')).bridgedModule(name, location);
}

async function planChosen(asked: Call, reader: HostReader, task: CallingTask, secrets: Secrets): Promise<Plan> {
  secrets.collect(asked.module.args, asked.args.values);
  if (task.async && isControllerAction(asked.module.name)) {
    throw new UserError(`This action (${asked.name}) does not support async.`);
  }
  const twin = await twinToUse(asked, reader, task);
  const call = twin ? { ...asked, module: await bridge(asked.name, twin) } : asked;
  if (!task.async || call.module.startsJobs) return inspectAndPlan(call, reader, task, secrets);
  const { planWithinTime } = await import('../jobs/time-limit.js');
  return planWithinTime(task.async.seconds, task, (limited) => inspectAndPlan(call, reader, limited, secrets));
}

/** Ansible's own version of a native module takes the calls that ours cannot make. */
async function twinToUse(
  { name, entry, module, args }: Call,
  reader: HostReader,
  task: CallingTask,
): Promise<BridgedLocation | undefined> {
  const lacking = unknownArguments(module, args.values.keys());
  const isLeftAlone = task.async?.pollSeconds === 0 && !module.startsJobs;
  if (entry === undefined || (lacking.length === 0 && !isLeftAlone)) return undefined;
  const { lackingNote, twinForBackground, twinWithArguments } = await import('../bridge/fallback.js');
  if (lacking.length === 0) return twinForBackground(entry, reader, task);
  const twin = twinWithArguments(entry, lacking, new Places(task.search, task.settings));
  if (twin && task.settings.verbosity > 0) task.say(lackingNote(name, lacking));
  return twin;
}

async function inspectAndPlan(call: Call, reader: HostReader, task: CallingTask, secrets: Secrets): Promise<Plan> {
  const { name, module, args } = call;
  const { values, others, warnings } = checkArguments(name, module, args.values, args.unrendered);
  await expandPathArguments(module.args, values, reader);
  const ofCall: Omit<ModuleContext, keyof CallingTask> = {
    otherArguments: others,
    async planThrough(innerName, innerArgs) {
      const defaults = await task.evaluate(() => task.defaultsFor?.(innerName));
      const inner = await prepareCall(innerName, new Map([...(defaults ?? []), ...innerArgs]), task);
      if (inner instanceof UserError) throw inner;
      return planChosen(inner, reader, task, secrets);
    },
  };
  // A spread that adds keys would make a new hidden class each time, which took a tenth of the engine's time.
  const context: ModuleContext = Object.assign({}, task, ofCall);
  const state = await module.inspect(values, reader, context);
  const plan = await task.evaluate(() => module.plan(values, state, context));
  return Object.assign({}, plan, {
    showsResult: plan.showsResult ?? module.showsResult,
    warnings: [...warnings, ...(plan.warnings ?? [])],
  });
}
