import { isFailure } from '../../engine/events.js';
import { describeFault } from '../../errors/user-error.js';
import { isCensored } from '../../report/console/shown-result.js';
import { toText } from '../../values/print.js';
import type { Recording, ResultEvent } from '../playbook-runner.js';
import type { Problem } from '../verdict.js';

const OUTPUT_LINES = 15;

/** For each host that failed, the result that stopped it, which is its last failure. */
export function fatalResults({ passed, results }: Recording): ResultEvent[] {
  if (passed) return [];
  const failures = results.filter(isFailure);
  const fatal = failures.filter((failure) => failure.kind === 'host-result' && !failure.ignored && !failure.rescued);
  // A loop's own message only says that an item failed.
  return [...new Map(fatal.map((failure) => [failure.host, failure])).values()].map(
    (failure) =>
      failures.find(
        ({ kind, host, task }) => kind === 'item-result' && host === failure.host && task.id === failure.task.id,
      ) ?? failure,
  );
}

export function failedTask(failure: ResultEvent): Problem {
  return {
    subject: failure.task.name,
    position: failure.task.position,
    details: [`on ${failure.host}: ${reasonOf(failure)}`],
  };
}

export function reasonOf(failure: ResultEvent): string {
  const { result, fault, task } = failure;
  if (isCensored(result)) return 'the reason is hidden by no_log; --show-secrets shows it';
  const text = (key: string): string => toText(result.get(key) ?? '').trim();
  const isElsewhere = fault?.position !== undefined && fault.position !== task.position;
  const message = fault
    ? describeFault(isElsewhere ? fault : { message: fault.message, hint: fault.hint })
    : text('msg') || 'failed';
  const outputs = ['stdout', 'stderr']
    .filter((key) => text(key) !== '' && !message.includes(text(key)))
    .map((key) => `${key}:\n${text(key).split(/\r?\n/).slice(-OUTPUT_LINES).join('\n').replace(/^/gm, '  ')}`);
  return [
    message.trimEnd(),
    ...(failure.kind === 'item-result' ? [`item: ${toText(failure.label)}`] : []),
    ...(text('assertion') && !message.includes(text('assertion')) ? [`assertion: ${text('assertion')}`] : []),
    ...(text('rc') && text('rc') !== '0' ? [`exit code: ${text('rc')}`] : []),
    ...outputs,
  ].join('\n');
}
