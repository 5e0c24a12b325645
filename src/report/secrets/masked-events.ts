import { isFailure, type HandlerAccount, type Report, type RunEvent } from '../../engine/events.js';
import { UserError, type ErrorDetails } from '../../errors/user-error.js';
import { toText } from '../../values/print.js';
import type { SecretMask } from './mask.js';
import { maskedDiff, maskedResult } from './masked-diff.js';

type Listener = (event: RunEvent) => void;
type OutputEvent = Extract<RunEvent, { kind: 'output' }>;

/** Live output with no newline is held back no longer than this. */
const LONGEST_HELD_LINE = 1024 * 1024;

/** Passes events on with their secrets masked. */
export function maskingListener(mask: SecretMask, listener: Listener): Listener {
  // A command's output comes in pieces that may end inside a secret, so only whole lines go on.
  const unfinished = new Map<string, OutputEvent>();
  const send = (event: RunEvent): void => listener(maskedEvent(event, mask));
  return (event) => {
    if (mask.isEmpty) return listener(event);
    const held = 'host' in event ? unfinished.get(event.host) : undefined;
    if (held) unfinished.delete(held.host);
    if (event.kind !== 'output') {
      if (held) send(held);
      return send(event);
    }
    const text = (held?.text ?? '') + event.text;
    const end =
      text.length > LONGEST_HELD_LINE
        ? text.length
        : Math.max(...['\n', '\r'].map((mark) => text.lastIndexOf(mark))) + 1;
    if (end < text.length) unfinished.set(event.host, { ...event, text: text.slice(end) });
    if (end > 0) send({ ...event, text: text.slice(0, end) });
  };
}

/** Masks, in place, an error that ends the run. */
export function maskError(error: unknown, mask: SecretMask): unknown {
  if (!(error instanceof Error) || mask.isEmpty) return error;
  const stack = error.stack && mask.text(error.stack);
  const texts = error instanceof UserError ? maskedFault(error, mask) : { message: mask.text(error.message) };
  return Object.assign(error, texts, { stack });
}

function maskedEvent(event: RunEvent, mask: SecretMask): RunEvent {
  switch (event.kind) {
    case 'play-start':
      return { ...event, play: named(event.play, mask) };
    case 'task-start':
    case 'host-start':
      return { ...event, task: named(event.task, mask) };
    case 'handler-queued':
      return { ...named(event, mask), task: named(event.task, mask) };
    case 'item-result': {
      const isShownAnyway =
        showsOnRequest(event) && toText(event.result.get('msg') ?? '').includes(toText(event.label));
      return { ...maskedReport(event, mask), label: isShownAnyway ? event.label : mask.value(event.label) };
    }
    case 'host-result':
      return maskedReport(event, mask);
    case 'retry':
      return { ...event, task: named(event.task, mask), result: maskedResult(event.result, mask) };
    case 'output':
      return { ...event, task: named(event.task, mask), text: mask.text(event.text) };
    case 'included':
      return { ...event, ...(event.label !== undefined && { label: mask.value(event.label) }) };
    case 'message':
      return { ...event, text: mask.text(event.text) };
    case 'warning':
      return { ...event, ...maskedFault(event, mask) };
    case 'run-end':
      return { ...event, handlers: maskedAccount(event.handlers, mask) };
    // What `set_stats` collects is data for the next job.
    case 'recap':
    case 'playbook-start':
    case 'no-hosts-matched':
    case 'no-hosts-left':
    case 'queue-size':
      return event;
  }
}

function maskedReport<Event extends Report>(report: Event, mask: SecretMask): Event {
  const { task, result, diffs, fault } = report;
  return {
    ...report,
    task: named(task, mask),
    result: showsOnRequest(report) ? result : maskedResult(result, mask),
    diffs: diffs.map((diff) => maskedDiff(diff, mask)),
    changes: report.changes.map((change) => mask.text(change)),
    managedFiles: report.managedFiles.map((path) => mask.text(path)),
    fault: fault && { ...fault, ...maskedFault(fault, mask) },
  };
}

function showsOnRequest(report: Report): boolean {
  return report.task.builtin === 'debug' && report.status !== 'skipped' && !isFailure(report);
}

function maskedFault(
  { message, hint }: ErrorDetails & { readonly message: string },
  mask: SecretMask,
): { message: string; hint: string | undefined } {
  return { message: mask.text(message), hint: hint && mask.text(hint) };
}

function maskedAccount(account: HandlerAccount, mask: SecretMask): HandlerAccount {
  const missed = <Miss extends { readonly task: string; readonly why: string }>(miss: Miss): Miss => ({
    ...miss,
    task: mask.text(miss.task),
    why: mask.text(miss.why),
  });
  return {
    ...account,
    dropped: account.dropped.map(missed),
    owed: account.owed.map(missed),
    cleared: account.cleared.map(missed),
    plan: account.plan?.map((planned) => ({ ...planned, tasks: planned.tasks.map((task) => mask.text(task)) })),
  };
}

function named<Named extends { readonly name: string }>(thing: Named, mask: SecretMask): Named {
  const name = mask.text(thing.name);
  return name === thing.name ? thing : { ...thing, name };
}
