import type { Report, RunEvent } from '../../engine/events.js';
import { toText } from '../../values/print.js';
import type { Value } from '../../values/value.js';
import { indented, oneLine } from '../printable.js';
import type { ConsoleOptions } from './options.js';
import { resultYaml } from './result-yaml.js';
import { isCensored, resultJson, shownKeys, withoutInternals } from './shown-result.js';

export type ResultEvent = Extract<RunEvent, { kind: 'host-result' | 'item-result' }>;
type RetryEvent = Extract<RunEvent, { kind: 'retry' }>;

/** Their results are hundreds of facts, which no verbosity shows. */
const GATHERERS = new Set(['setup', 'gather_facts']);
const INDENT = 4;

/** `ok: [web1] => (item=a) => {…}` and its kin. */
export function resultLine(event: ResultEvent, options: ConsoleOptions): string {
  const { status } = event;
  const item = event.kind === 'item-result' ? itemLabel(event.label) : undefined;
  const where = `[${hostLabel(event)}]`;
  if (status === 'failed' || status === 'unreachable') {
    const head = item ? `failed: ${where} ${item}` : `fatal: ${where}: ${status.toUpperCase()}!`;
    return `${head} => ${details(event, options)}`;
  }
  const head =
    status === 'skipped'
      ? `skipping: [${oneLine(event.host)}]${item ? ` => ${item} ` : ''}`
      : `${status}: ${where}${item ? ` => ${item}` : ''}`;
  const verbose = options.verbosity > 0 && !(GATHERERS.has(event.task.builtin ?? '') && status !== 'skipped');
  return verbose || alwaysShown(event) ? `${head} => ${details(event, options)}` : head;
}

export function retryLine({ host, task, left, result }: RetryEvent, options: ConsoleOptions): string {
  const line = `FAILED - RETRYING: [${oneLine(host)}]: ${oneLine(task.name)} (${left} retries left).`;
  if (options.verbosity < 3 && (task.builtin !== 'debug' || isCensored(result))) return line;
  return `${line}Result was: ${resultJson(withoutInternals(result, options.verbosity), INDENT)}`;
}

export function itemLabel(label: Value): string {
  return `(item=${indented(toText(label))})`;
}

function hostLabel({ host, delegate }: Report): string {
  if (delegate === undefined || delegate.name === host) return oneLine(host);
  return oneLine(`${host} -> ${delegate.name}${delegate.address === delegate.name ? '' : `(${delegate.address})`}`);
}

function alwaysShown({ showsResult, status, result }: Report): boolean {
  return showsResult && status !== 'skipped' && !isCensored(result);
}

function details(event: ResultEvent, { verbosity, callbackResultFormat }: ConsoleOptions): string {
  const shown = shownKeys(event.result, event.task, verbosity);
  // Each item has had a line of its own.
  if (event.kind === 'host-result' && event.status === 'skipped') shown.delete('results');
  if (callbackResultFormat === 'yaml') return resultYaml(shown);
  return resultJson(shown, verbosity >= 3 || alwaysShown(event) ? INDENT : undefined);
}
