import { operate } from '../../values/arithmetic.js';
import { compare, equals } from '../../values/equality.js';
import { contains, itemsOf } from '../../values/iterate.js';
import { isTruthy } from '../../values/truth.js';
import type { Value } from '../../values/value.js';
import { memberOf } from '../filters/sets.js';
import { withAliases } from '../plugin-table.js';
import type { TestBody, TestTable } from './table.js';

export const comparisonTests: TestTable = withAliases<TestBody>({
  'eq equalto ==': (input, args) => equals(input, args.value('b')),
  'ne !=': (input, args) => !equals(input, args.value('b')),
  'lt lessthan <': (input, args) => compare(input, args.value('b')) < 0,
  'le <=': (input, args) => compare(input, args.value('b'), '<=') <= 0,
  'gt greaterthan >': (input, args) => compare(input, args.value('b'), '>') > 0,
  'ge >=': (input, args) => compare(input, args.value('b'), '>=') >= 0,
  sameas: (input, args) => input === args.value('other'),
  odd: (input) => equals(operate('%', input, 2n), 1n),
  even: (input) => equals(operate('%', input, 2n), 0n),
  divisibleby: (input, args) => equals(operate('%', input, args.value('num')), 0n),
  in: (input, args) => contains(args.value('seq'), input),
  contains: (input, args) => contains(input, args.value('value')),
  'subset issubset': (input, args) => isSubset(input, args.value('b')),
  'superset issuperset': (input, args) => isSubset(args.value('b'), input),
  any: (input) => itemsOf(input).some(isTruthy),
  all: (input) => itemsOf(input).every(isTruthy),
});

function isSubset(part: Value, whole: Value): boolean {
  return itemsOf(part).every(memberOf(itemsOf(whole)));
}
