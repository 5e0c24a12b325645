import { isFailure } from '../../engine/events.js';
import { toText } from '../../values/print.js';
import type { Recording, ResultEvent } from '../player.js';
import type { Step } from '../scenario.js';
import type { Failure } from '../verdict.js';

/** Why a playbook failed, if it did. Each host's last failure is the one that stopped it. */
export function failedTasks({ name }: Step, { passed, results }: Recording): Failure | undefined {
  if (passed) return undefined;
  const failures = results.filter(isFailure);
  const fatal = failures.filter((failure) => failure.kind === 'host-result' && !failure.ignored);
  const problems = [...new Map(fatal.map((failure) => [failure.host, failure])).values()].map((failure) => {
    const { task, host } = failure;
    // A loop's own message only says that an item failed.
    const item = failures.find(
      (other) => other.kind === 'item-result' && other.host === host && other.task.id === task.id,
    );
    return { subject: task.name, position: task.position, details: [`on ${host}: ${reasonOf(item ?? failure)}`] };
  });
  return { title: `${name.toUpperCase()} FAILED`, problems };
}

function reasonOf({ result }: ResultEvent): string {
  return toText(result.get('msg') ?? result.get('censored') ?? 'failed').trim();
}
