import { UserError } from '../../errors/user-error.js';
import type { HostWriter } from '../../host/access.js';
import { toText } from '../../values/print.js';
import { dict, type Dict, type Fields } from '../../values/value.js';
import { ModuleFailure, NothingChanged, type Change, type Diff } from '../module.js';
import { addOutputLines, diffsInResult, warningsInResult, withoutSecrets, type ModuleOutcome } from './outcome.js';
import { asFault, type PlannedCall } from './plan-call.js';

export interface ApplyHooks {
  /** Awaited once, before the first real change. If it throws, nothing is changed. */
  beforeChange(): Promise<void>;
}

const SHOWN_KEY = '_ansible_verbose_always';
const JOB_KEYS = ['ansible_job_id', 'async_result'];

interface Progress {
  readonly result: Dict;
  readonly diffs: Diff[];
  readonly changes: string[];
  changed: boolean;
  touchedHost: boolean;
}

/** Applies a plan, or in check mode predicts it. This is the one place that decides whether a change is made. */
export async function applyCall(call: PlannedCall, writer: HostWriter, hooks: ApplyHooks): Promise<ModuleOutcome> {
  const progress: Progress = {
    result: dict(call.plan.result),
    diffs: [],
    changes: [],
    changed: false,
    touchedHost: false,
  };
  let fault = call.fault;
  try {
    if (call.task.checkMode) await predictChanges(call, writer, progress);
    else await applyChanges(call, writer, hooks, progress);
  } catch (error) {
    fault = asFault(error, call.task);
    if (fault instanceof NothingChanged) progress.touchedHost = progress.changed;
  }
  const outcome = withoutSecrets(conclude(call, progress, fault), call.secrets);
  const lacksJob = call.task.async && fault === undefined && !JOB_KEYS.some((key) => outcome.result.has(key));
  return lacksJob ? withJob(outcome, call, writer) : outcome;
}

async function withJob(outcome: ModuleOutcome, call: PlannedCall, writer: HostWriter): Promise<ModuleOutcome> {
  const { asFinishedJob } = await import('../jobs/finished-job.js');
  try {
    return await asFinishedJob(outcome, writer, call);
  } catch (error) {
    const fault = asFault(error, call.task);
    return { ...outcome, fault, result: failedResult(fault) };
  }
}

async function applyChanges(
  { plan }: PlannedCall,
  writer: HostWriter,
  hooks: ApplyHooks,
  progress: Progress,
): Promise<void> {
  if (plan.changes.length > 0) await hooks.beforeChange();
  for (const change of plan.changes) {
    progress.touchedHost = true;
    record(change, (await change.apply(writer)) ?? {}, progress);
    if (progress.result.get('failed') === true) return;
    progress.touchedHost = progress.changed;
  }
}

async function predictChanges({ name, plan }: PlannedCall, writer: HostWriter, progress: Progress): Promise<void> {
  if (plan.changes.some(({ opaque, predict }) => opaque && !predict)) {
    progress.result.set('skipped', true).set('changed', false);
    if (!progress.result.has('msg')) progress.result.set('msg', `remote module (${name}) does not support check mode`);
    return;
  }
  for (const change of plan.changes) record(change, (await change.predict?.(writer)) ?? {}, progress);
}

function record({ diff, summary }: Change, { changed, ...fields }: Fields, progress: Progress): void {
  for (const [key, value] of dict(fields)) progress.result.set(key, value);
  if (changed === false) return;
  progress.changed = true;
  progress.changes.push(summary);
  if (diff !== undefined) progress.diffs.push(diff);
}

function conclude({ plan, task }: PlannedCall, progress: Progress, fault: UserError | undefined): ModuleOutcome {
  const result = fault === undefined ? progress.result : failedResult(fault);
  if (!result.has('changed')) result.set('changed', progress.changed);
  if (!result.has('failed')) result.set('failed', false);
  const failed = result.get('failed') === true;
  if (task.reapply && !failed && (task.checkMode || result.get('skipped') !== true)) {
    // A fired subscriber counts as changed, also where check mode could not say what it would do.
    result.set('changed', true).delete('skipped');
  }
  addOutputLines(result);
  // By this key an action plugin asks that its result be printed.
  const asksToBeShown = result.get(SHOWN_KEY) === true;
  result.delete(SHOWN_KEY);
  const warnings = [...(plan.warnings ?? []), ...warningsInResult(result)];
  if (warnings.length > 0) result.set('warnings', [...warnings]);
  const diffs = progress.diffs.length > 0 || result.get('changed') !== true ? progress.diffs : diffsInResult(result);
  return {
    result,
    diffs: task.wantsDiff ? diffs : [],
    effects: failed ? [] : [...(plan.effects ?? [])],
    warnings,
    showsResult: plan.showsResult ?? asksToBeShown,
    managedFiles: [...(plan.managedFiles ?? [])],
    changes: progress.changes,
    unpredicted: task.checkMode && result.get('skipped') === true,
    touchedHost: progress.touchedHost,
    fault: fault ?? (plan.hint ? new UserError(toText(result.get('msg') ?? ''), { hint: plan.hint }) : undefined),
  };
}

function failedResult(fault: UserError): Dict {
  const fields = fault instanceof ModuleFailure ? fault.fields : {};
  return dict({ changed: false, msg: fault.message, ...fields, failed: true });
}
