import { UserError } from '../../errors/user-error.js';
import type { Arguments } from '../../values/arguments.js';
import { definedItems } from '../../values/iterate.js';
import { checkItemCount } from '../../values/size.js';
import { tuple, type Value } from '../../values/value.js';
import type { FilterTable } from './table.js';

export const combinatoricFilters: FilterTable = {
  zip: (input, args) => {
    const lists = listsOf(input, args);
    const lengths = lists.map((list) => list.length);
    if (args.flag('strict') && new Set(lengths).size > 1) throw new UserError('the lists differ in length');
    return zipLongest(lists, null)
      .slice(0, Math.min(...lengths))
      .map(tuple);
  },
  zip_longest: (input, args) => zipLongest(listsOf(input, args), args.value('fillvalue', null)).map(tuple),
  product: (input, args) => {
    const lists = listsOf(input, args);
    return product(Array.from({ length: size(args.integer('repeat', 1)) }, () => lists).flat()).map(tuple);
  },
  permutations: (input, args) => {
    const items = definedItems(input);
    return draws(items, size(args.optionalInteger('r') ?? items.length), (rest, at) => rest.toSpliced(at, 1)).map(
      tuple,
    );
  },
  combinations: (input, args) =>
    draws(definedItems(input), size(args.integer('r')), (rest, at) => rest.slice(at + 1)).map(tuple),
};

export function zipLongest(lists: readonly Value[][], filler: Value): Value[][] {
  const length = Math.max(0, ...lists.map((list) => list.length));
  return Array.from({ length }, (_, at) => lists.map((list) => (at < list.length ? (list[at] ?? null) : filler)));
}

export function product(lists: readonly Value[][]): Value[][] {
  checkItemCount(lists.reduce((count, list) => count * list.length, 1));
  return lists.reduce<Value[][]>((rows, list) => rows.flatMap((row) => list.map((item) => [...row, item])), [[]]);
}

/** Every way to draw `count` items, where `remaining` says which can follow a drawn one. */
function draws(items: Value[], count: number, remaining: (items: Value[], drawn: number) => Value[]): Value[][] {
  const rows: Value[][] = [];
  const extend = (row: Value[], rest: Value[]): void => {
    if (row.length === count) checkItemCount(rows.push(row));
    else if (row.length + rest.length >= count) rest.forEach((item, at) => extend([...row, item], remaining(rest, at)));
  };
  extend([], items);
  return rows;
}

function listsOf(input: Value, args: Arguments): Value[][] {
  return [input, ...args.rest()].map(definedItems);
}

function size(count: number): number {
  if (count < 0) throw new UserError('a count cannot be negative');
  checkItemCount(count);
  return count;
}
