import { requireText, type Arguments } from '../../../values/arguments.js';
import { toText } from '../../../values/print.js';
import { checkItemCount } from '../../../values/size.js';
import type { Value } from '../../../values/value.js';
import { wholeNumber } from '../../plugin-options.js';
import type { FilterTable } from '../table.js';

const STYLES = {
  plain: ['', '# ', ''],
  erlang: ['', '% ', ''],
  c: ['', '// ', ''],
  cblock: ['/*', ' * ', ' */'],
  xml: ['<!--', ' - ', '-->'],
} as const;

export const commentFilters: FilterTable = { comment };

function comment(input: Value, args: Arguments): Value {
  const style =
    STYLES[
      args.choice('style', ['plain', 'erlang', 'c', 'cblock', 'xml'], 'plain', (name) => `Invalid style '${name}'.`)
    ];
  const part = (name: string, fallback: string): string => toText(args.value(name, fallback) ?? '');
  const [beginning, decoration, end] = [
    part('beginning', style[0]),
    part('decoration', style[1]),
    part('end', style[2]),
  ];
  const newline = part('newline', '\n');
  const bare = decoration.trimEnd();
  const [prefix, postfix] = [part('prefix', bare), part('postfix', bare)];
  const [prefixCount, postfixCount] = [countOf(args, 'prefix_count'), countOf(args, 'postfix_count')];
  const body = (
    decoration +
    requireText(input)
      .split(newline)
      .join(newline + decoration)
  )
    .split(decoration + newline)
    .join(bare + newline);
  return [
    beginning && beginning + newline,
    prefix && (prefix === newline ? newline : prefix + newline).repeat(prefixCount),
    body,
    (newline + postfix).repeat(postfixCount),
    end && newline + end,
  ].join('');
}

function countOf(args: Arguments, name: string): number {
  const count = Math.max(0, Number(wholeNumber(args.value(name, 1n), name)));
  checkItemCount(count);
  return count;
}
