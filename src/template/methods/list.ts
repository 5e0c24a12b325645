import { UserError } from '../../errors/user-error.js';
import { compare, equals } from '../../values/equality.js';
import { PyFunction } from '../../values/function.js';
import { itemsOf } from '../../values/iterate.js';
import { repr, typeName } from '../../values/print.js';
import { checkItemCount } from '../../values/size.js';
import type { Value } from '../../values/value.js';
import { methodTable, type MethodTable } from './table.js';

export const TUPLE_METHODS = methodTable<Value[]>({
  count(list, args) {
    const wanted = args.value('value');
    return BigInt(list.filter((item) => equals(item, wanted)).length);
  },
  index(list, args) {
    const [wanted, start, stop] = [args.value('value'), args.integer('start', 0), args.integer('stop', list.length)];
    const skipped = list.length - list.slice(start).length;
    return BigInt(skipped + positionOf(wanted, list.slice(start, stop)));
  },
});

export const LIST_METHODS: MethodTable<Value[]> = new Map([...TUPLE_METHODS, ['copy', (list) => [...list]]]);

export const LIST_MUTATORS = methodTable<Value[]>({
  append: (list, args) => insert(list, list.length, [args.value('object')]),
  extend: (list, args) => insert(list, list.length, [...itemsOf(args.value('iterable'))]),
  insert: (list, args) => insert(list, args.integer('index'), [args.value('object')]),
  remove(list, args) {
    list.splice(positionOf(args.value('value'), list), 1);
    return null;
  },
  pop(list, args) {
    const index = args.integer('index', -1);
    if (index < -list.length || index >= list.length) throw new UserError('pop index out of range');
    return list.splice(index, 1)[0] ?? null;
  },
  clear(list) {
    list.length = 0;
    return null;
  },
  reverse(list) {
    list.reverse();
    return null;
  },
  sort(list, args) {
    if (args.rest().length > 0) throw new UserError('sort() takes only named arguments');
    const [keyOf, direction] = [sortKey(args.optional('key')), args.flag('reverse') ? -1 : 1];
    list.sort((a, b) => direction * compare(keyOf(a), keyOf(b)));
    return null;
  },
});

function positionOf(wanted: Value, list: readonly Value[]): number {
  const index = list.findIndex((item) => equals(item, wanted));
  if (index < 0) throw new UserError(`${repr(wanted)} is not in the list`);
  return index;
}

function insert(list: Value[], index: number, items: readonly Value[]): null {
  checkItemCount(list.length + items.length);
  for (const item of [...items, ...list.splice(index)]) list.push(item);
  return null;
}

function sortKey(key: Value | undefined): (item: Value) => Value {
  if (key === undefined) return (item) => item;
  if (!(key instanceof PyFunction)) throw new UserError(`'${typeName(key)}' object is not callable`);
  return (item) => key.call({ positional: [item], named: new Map() });
}
