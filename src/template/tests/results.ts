import { UserError } from '../../errors/user-error.js';
import { typeName } from '../../values/print.js';
import { defined } from '../../values/undefined.js';
import { isTruthy } from '../../values/truth.js';
import { isDict, type Dict, type Value } from '../../values/value.js';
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
    const timeout = resultFor('timedout', input).get('timedout');
    return isDict(timeout) && flag(timeout, 'period');
  },
  started: asyncState('started'),
  finished: asyncState('finished'),
});

function resultFor(test: string, input: Value): Dict {
  if (isDict(input)) return input;
  throw new UserError(`The '${test}' test expects a dictionary, not ${typeName(defined(input))}`, {
    hint: "give it a task's registered result",
  });
}

function flag(result: Value, key: string): boolean {
  return isTruthy(resultFor(key, result).get(key) ?? false);
}

function changed(input: Value): boolean {
  const result = resultFor('changed', input);
  const items = result.get('results');
  if (result.has('changed') || !Array.isArray(items) || !isDict(items[0])) return flag(result, 'changed');
  return items.some((item) => flag(item, 'changed'));
}

/** A task that was not asynchronous has both started and finished. */
function asyncState(key: string): TestBody {
  return (input, _, { templater }) => {
    if (resultFor(key, input).has(key)) return flag(input, key);
    templater.services.warn(`the '${key}' test expects the result of an async task`);
    return true;
  };
}
