import { UserError } from '../errors/user-error.js';
import type { HostReader } from '../host/access.js';
import { UnreachableError } from '../host/errors.js';
import type { RawDict } from '../values/raw-value.js';
import { checkArguments } from './check-arguments.js';
import { expandPathArguments } from './host-paths.js';
import type { CallingTask, Module, ModuleContext, Plan } from './module.js';
import { renderArguments, type RenderedArguments } from './render-arguments.js';
import { locateModule } from './resolve.js';
import { Secrets } from './secrets.js';

export interface PlannedCall {
  /** The module as the task spells it. */
  readonly name: string;
  /** Empty if there is a fault. */
  readonly plan: Plan;
  readonly fault?: UserError;
  readonly task: CallingTask;
  readonly secrets: Secrets;
}

interface Call {
  readonly name: string;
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
    return { name, task, secrets, plan: await inspectAndPlan(call, reader, task, secrets) };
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
  if (location.kind === 'bridged') return new UserError(`${name} is not a native module`);
  const module = await location.entry.load();
  return { name, module, args: renderArguments(module, args, task.templater) };
}

async function inspectAndPlan(call: Call, reader: HostReader, task: CallingTask, secrets: Secrets): Promise<Plan> {
  const { name, module, args } = call;
  secrets.collect(module.args, args.values);
  const { values, others, warnings } = checkArguments(name, module, args.values, args.unrendered);
  await expandPathArguments(module.args, values, reader);
  const context: ModuleContext = {
    ...task,
    otherArguments: others,
    async planThrough(innerName, innerArgs) {
      const inner = await prepare(innerName, innerArgs, task);
      if (inner instanceof UserError) throw inner;
      return inspectAndPlan(inner, reader, task, secrets);
    },
  };
  const plan = module.plan(values, await module.inspect(values, reader, context), context);
  return {
    ...plan,
    showsResult: plan.showsResult ?? module.showsResult,
    warnings: [...warnings, ...(plan.warnings ?? [])],
  };
}
