import { UserError } from '../../errors/user-error.js';
import { compare, equals } from '../../values/equality.js';
import { fromJson } from '../../values/json.js';
import { isTruthy } from '../../values/truth.js';
import { Undefined } from '../../values/undefined.js';
import { isDict, type Value } from '../../values/value.js';
import { callFunction, kindOf } from './functions.js';
import type { Query, Relation } from './tree.js';

const ORDERS = { GT: [1], GTE: [0, 1], LT: [-1], LTE: [-1, 0] };

export function search(query: Query, value: Value): Value {
  if (value instanceof Undefined) value.fail();
  switch (query.type) {
    case 'Identity':
    case 'Current':
      return value;
    case 'Field':
      return isDict(value) ? (value.get(query.name) ?? null) : null;
    case 'Index':
      return Array.isArray(value) ? (value.at(query.value) ?? null) : null;
    case 'Slice':
      return Array.isArray(value) ? slice(value, ...query.children) : null;
    case 'Literal':
      return fromJson(JSON.stringify(query.value));
    case 'Subexpression':
    case 'IndexExpression':
    case 'Pipe':
      return search(query.children[1], search(query.children[0], value));
    case 'Flatten': {
      const list = search(query.children[0], value);
      return Array.isArray(list) ? list.flat() : null;
    }
    case 'Projection':
      return project(search(query.children[0], value), query.children[1]);
    case 'FilterProjection':
      return project(search(query.children[0], value), query.children[1], query.children[2]);
    case 'ValueProjection': {
      const source = search(query.children[0], value);
      return isDict(source) ? project([...source.values()], query.children[1]) : null;
    }
    case 'NotExpression':
      return !isTrue(search(query.children[0], value));
    case 'OrExpression':
    case 'AndExpression': {
      const left = search(query.children[0], value);
      return isTrue(left) === (query.type === 'OrExpression') ? left : search(query.children[1], value);
    }
    case 'Comparator':
      return relate(query.name, search(query.children[0], value), search(query.children[1], value));
    case 'MultiSelectList':
      return value === null ? null : query.children.map((child) => search(child, value));
    case 'MultiSelectHash':
      return value === null ? null : new Map(query.children.map((pair) => [pair.name, search(pair.value, value)]));
    case 'Function':
      return callFunction(
        query.name,
        query.children.map((child) =>
          child.type === 'ExpressionReference'
            ? (item: Value) => search(child.children[0], item)
            : search(child, value),
        ),
      );
    case 'ExpressionReference':
      throw new UserError("'&' can only start the argument of a function");
  }
}

function project(list: Value, each: Query, condition?: Query): Value {
  if (!Array.isArray(list)) return null;
  return list
    .filter((item) => !condition || isTrue(search(condition, item)))
    .map((item) => search(each, item))
    .filter((item) => item !== null);
}

/** Zero is true in JMESPath. */
function isTrue(value: Value): boolean {
  return kindOf(value) === 'number' || isTruthy(value);
}

function relate(relation: Relation, left: Value, right: Value): Value {
  if (relation === 'EQ' || relation === 'NE')
    return (kindOf(left) === kindOf(right) && equals(left, right)) === (relation === 'EQ');
  if (![left, right].every((side) => ['number', 'string'].includes(kindOf(side)))) return null;
  return ORDERS[relation].includes(Math.sign(compare(left, right)));
}

function slice(list: readonly Value[], start: number | null, stop: number | null, step: number | null): Value[] {
  if (step === 0) throw new UserError('the step of a slice cannot be 0');
  const stride = step ?? 1;
  // Counted from the other end, an index i is -1 - i.
  const [items, from, to] =
    stride > 0
      ? [list, start, stop]
      : [list.toReversed(), start === null ? null : ~start, stop === null ? null : ~stop];
  return items.slice(from ?? 0, to ?? undefined).filter((_, at) => at % stride === 0);
}
