import type { HostReader } from '../host/access.js';
import type { Fields } from '../values/value.js';
import type { Change, Plan } from './module.js';

/**
 * Changes that can be planned only when their turn comes, because those before them decide what is left to do:
 * which packages have a newer version is known after the cache has been updated. They may turn out to be none.
 */
export function plannedLater(summary: string, planNow: (reader: HostReader) => Promise<Plan>): Change {
  return {
    summary,
    predict: async (reader) => carryOut(await planNow(reader), async (change) => change.predict?.(reader)),
    apply: async (writer) => carryOut(await planNow(writer), (change) => change.apply(writer)),
  };
}

async function carryOut(plan: Plan, make: (change: Change) => Promise<Fields | void>): Promise<Fields> {
  let result = plan.result;
  const made: Change[] = [];
  for (const change of plan.changes) {
    const { changed, ...fields } = (await make(change)) ?? {};
    result = { ...result, ...fields };
    if (changed !== false) made.push(change);
  }
  const diffs = made.flatMap(({ diff }) => (diff ? [{ before: diff.before, after: diff.after }] : []));
  return {
    diff: diffs.length > 0 ? diffs : undefined,
    warnings: plan.warnings?.length ? plan.warnings : undefined,
    ...result,
    changed: made.length > 0,
  };
}
