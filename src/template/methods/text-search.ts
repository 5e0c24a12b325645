// The string methods that look for one text in another.
import { UserError } from '../../errors/user-error.js';
import { requireText, type Arguments } from '../../values/arguments.js';
import { charactersOf, hasAstral, lengthOf } from '../../values/iterate.js';
import { checkTextLength } from '../../values/size.js';
import { Tuple } from '../../values/value.js';
import type { Method } from './table.js';

export const searchMethods: Record<string, Method<string>> = {
  find: (text, args) => find(text, args, 'indexOf'),
  rfind: (text, args) => find(text, args, 'lastIndexOf'),
  index: (text, args) => found(find(text, args, 'indexOf')),
  rindex: (text, args) => found(find(text, args, 'lastIndexOf')),
  startswith: (text, args) => hasAffix(text, args, 'startsWith'),
  endswith: (text, args) => hasAffix(text, args, 'endsWith'),
  removeprefix(text, args) {
    const prefix = args.text('prefix');
    return text.startsWith(prefix) ? text.slice(prefix.length) : text;
  },
  removesuffix(text, args) {
    const suffix = args.text('suffix');
    return text.endsWith(suffix) ? text.slice(0, text.length - suffix.length) : text;
  },
  count(text, args) {
    const [sought, window] = [args.text('sub'), windowOf(text, args)];
    return BigInt(window ? piecesAround(sought, window.text).length - 1 : 0);
  },
  replace(text, args) {
    const [old, replacement, count] = [args.text('old'), args.text('new'), args.integer('count', -1)];
    const pieces = piecesAround(old, text);
    const changed = count < 0 ? pieces.length : Math.min(pieces.length, count + 1);
    checkTextLength(text.length + changed * (replacement.length - old.length));
    return [pieces.slice(0, changed).join(replacement), ...pieces.slice(changed)].join(old);
  },
};

/** The empty text stands before each character, and after the last. */
function piecesAround(sought: string, text: string): string[] {
  return sought === '' ? ['', ...charactersOf(text), ''] : text.split(sought);
}

/** The part that the arguments `start` and `end` leave, or nothing if they cross. */
function windowOf(text: string, args: Arguments): { text: string; start: number } | undefined {
  const length = lengthOf(text);
  const fromStart = (index: number): number => (index < 0 ? Math.max(0, index + length) : index);
  const start = fromStart(args.optionalInteger('start') ?? 0);
  const end = Math.min(length, fromStart(args.optionalInteger('end') ?? length));
  if (start > end) return undefined;
  return { text: hasAstral(text) ? Array.from(text).slice(start, end).join('') : text.slice(start, end), start };
}

function find(text: string, args: Arguments, search: 'indexOf' | 'lastIndexOf'): bigint {
  const [sought, window] = [args.text('sub'), windowOf(text, args)];
  const index = window?.text[search](sought) ?? -1;
  return window && index >= 0 ? BigInt(window.start + lengthOf(window.text.slice(0, index))) : -1n;
}

function found(index: bigint): bigint {
  if (index < 0n) throw new UserError('substring not found');
  return index;
}

function hasAffix(text: string, args: Arguments, test: 'startsWith' | 'endsWith'): boolean {
  const [affix, window] = [args.value('affix'), windowOf(text, args)];
  return (affix instanceof Tuple ? affix : [affix]).some((choice) => {
    const sought = requireText(choice, 'the text to look for');
    return window?.text[test](sought);
  });
}
