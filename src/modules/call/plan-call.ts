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
  const secrets = new Secrets();
  const call = await prepare(name, args, task);
  try {
    if (call instanceof UserError) throw call;
    const plan = await planChosen(call, reader, task, secrets);
    return { name, task, secrets, plan, startsJobs: call.module.startsJobs };
  } catch (error) {
    return { name, task, secrets, plan: { result: {}, changes: [] }, fault: asFault(error, task) };
  }
}

/** Whether the call does something, rather than describes a state. A faulty call is none, so that it runs and fails. */
export async function isActionCall(name: string, args: RawDict, task: CallingTask): Promise<boolean> {
  const call = await prepare(name, args, task);
  if (call instanceof UserError || call.module.isAction === undefined) return false;
  try {
    return call.module.isAction(checkArguments(name, call.module, call.args.values, call.args.unrendered).values);
  } catch (error) {
    asFault(error, task);
    return false;
  }
}

/** Gives back an error that fails the task, and throws any that must end more than the task. */
export function asFault(error: unknown, { signal }: CallingTask): UserError {
  if (signal.aborted || error instanceof UnreachableError || !(error instanceof UserError)) throw error;
  return error;
}

async function prepare(name: string, args: RawDict, task: CallingTask): Promise<Call | UserError> {
  const location = locateModule(name, task.search, task.settings);
  if (location.kind === 'missing') return new UserError(location.reason, { hint: location.hint });
  const entry = location.kind === 'native' ? location.entry : undefined;
  const module = location.kind === 'native' ? await location.entry.load() : await bridge(name, location);
  return { name, entry, module, args: renderArguments(module, args, task) };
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
  const context: ModuleContext = {
    ...task,
    otherArguments: others,
    async planThrough(innerName, innerArgs) {
      const inner = await prepare(innerName, innerArgs, task);
      if (inner instanceof UserError) throw inner;
      return planChosen(inner, reader, task, secrets);
    },
  };
  const plan = module.plan(values, await module.inspect(values, reader, context), context);
  return {
    ...plan,
    showsResult: plan.showsResult ?? module.showsResult,
    warnings: [...warnings, ...(plan.warnings ?? [])],
  };
}
