import { requireDict } from '../../values/arguments.js';
import { isTruthy } from '../../values/truth.js';
import { isDict, type Value } from '../../values/value.js';
import { withAliases } from '../plugin-table.js';
import type { TestBody, TestTable } from './table.js';

export const resultTests: TestTable = withAliases<TestBody>({
  'failed failure': (input) => flag(input, 'failed'),
  'succeeded success successful': (input) => !flag(input, 'failed'),
  'changed change': changed,
  'skipped skip': (input) => flag(input, 'skipped'),
  unreachable: (input) => flag(input, 'unreachable'),
  reachable: (input) => !flag(input, 'unreachable'),
  timedout: (input) => {
    const timeout = requireDict(input, RESULT).get('timedout');
    return isDict(timeout) && flag(timeout, 'period');
  },
  started: asyncState('started'),
  finished: asyncState('finished'),
});

const RESULT = "the input, a task's registered result,";

function flag(result: Value, key: string): boolean {
  return isTruthy(requireDict(result, RESULT).get(key) ?? false);
}

function changed(input: Value): boolean {
  const result = requireDict(input, RESULT);
  const items = result.get('results');
  if (result.has('changed') || !Array.isArray(items) || !isDict(items[0])) return flag(result, 'changed');
  return items.some((item) => flag(item, 'changed'));
}

/** A task that was not asynchronous has both started and finished. */
function asyncState(key: string): TestBody {
  return (input, _, { templater }) => {
    if (requireDict(input, RESULT).has(key)) return flag(input, key);
    templater.surroundings.warn(`the '${key}' test expects the result of an async task`);
    return true;
  };
}
