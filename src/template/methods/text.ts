import { UserError } from '../../errors/user-error.js';
import { requireDict, requireText, type Arguments } from '../../values/arguments.js';
import { characterOf } from '../../values/format-spec.js';
import { braceFormat } from '../../values/format.js';
import { itemsOf, lengthOf } from '../../values/iterate.js';
import { checkTextLength } from '../../values/size.js';
import type { Dict } from '../../values/value.js';
import { encode } from './bytes.js';
import { methodTable } from './table.js';
import { caseMethods } from './text-case.js';
import { searchMethods } from './text-search.js';
import { splitMethods } from './text-split.js';

export const TEXT_METHODS = methodTable<string>({
  ...caseMethods,
  ...searchMethods,
  ...splitMethods,
  encode,
  join,
  expandtabs: expandTabs,
  maketrans: (_, args) => translationTable(args),
  translate: (text, args) => translate(text, requireDict(args.value('table'), 'the argument')),
  format: (text, args) => braceFormat(text, args.rest(), args.restNamed()),
  format_map: (text, args) => braceFormat(text, [], requireDict(args.value('mapping'), 'the argument')),
  ljust: (text, args) => padded(text, args, () => 0),
  rjust: (text, args) => padded(text, args, (margin) => margin),
  // An odd margin leaves its extra character on the left only if the width is odd too.
  center: (text, args) => padded(text, args, (margin, width) => (margin >> 1) + (margin & width & 1)),
  zfill(text, args) {
    const zeros = '0'.repeat(marginOf(text, args.integer('width')));
    return text.replace(/^[+-]?/, (sign) => sign + zeros);
  },
});

function join(separator: string, args: Arguments): string {
  const parts = itemsOf(args.value('iterable')).map((part) => requireText(part, 'an item to join'));
  checkTextLength(parts.reduce((length, part) => length + part.length + separator.length, 0));
  return parts.join(separator);
}

function padded(text: string, args: Arguments, leftShare: (margin: number, width: number) => number): string {
  const [width, fill] = [args.integer('width'), args.text('fillchar', ' ')];
  if (lengthOf(fill) !== 1) throw new UserError('the fill must be exactly one character');
  const margin = marginOf(text, width);
  const left = leftShare(margin, width);
  return fill.repeat(left) + text + fill.repeat(margin - left);
}

function marginOf(text: string, width: number): number {
  checkTextLength(width);
  return Math.max(0, width - lengthOf(text));
}

function expandTabs(text: string, args: Arguments): string {
  const size = args.integer('tabsize', 8);
  checkTextLength(text.length + size * (text.split('\t').length - 1));
  return text.replace(/([^\t\r\n]*)(\t?)/g, (_, before: string, tab: string) =>
    tab && size > 0 ? before + ' '.repeat(size - (lengthOf(before) % size)) : before,
  );
}

const codeOf = (character: string): bigint => BigInt(character.codePointAt(0) ?? 0);

function translationTable(args: Arguments): Dict {
  const [from, to, dropped] = [args.value('x'), args.optionalText('y'), args.text('z', '')];
  if (to === undefined) {
    return new Map(
      Array.from(requireDict(from, 'the argument'), ([key, value]) => [
        typeof key === 'string' ? codeOf(key) : key,
        value,
      ]),
    );
  }
  const [keys, codes] = [Array.from(requireText(from), codeOf), Array.from(to, codeOf)];
  if (keys.length !== codes.length) throw new UserError('the first two arguments of maketrans() must be equally long');
  return new Map([...keys, ...Array.from(dropped, codeOf)].map((key, index) => [key, codes[index] ?? null]));
}

function translate(text: string, table: Dict): string {
  const translated = (character: string): string => {
    const to = table.get(codeOf(character));
    if (to === undefined) return character;
    return typeof to === 'bigint' ? characterOf(to) : requireText(to ?? '', 'a translation');
  };
  return Array.from(text, translated).join('');
}
