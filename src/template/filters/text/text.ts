import { UserError } from '../../../errors/user-error.js';
import { requireInteger, requireText, type Arguments } from '../../../values/arguments.js';
import { percentFormat } from '../../../values/format.js';
import { PyFunction } from '../../../values/function.js';
import { lengthOf } from '../../../values/iterate.js';
import { toText } from '../../../values/print.js';
import { checkTextLength } from '../../../values/size.js';
import { tuple, type Value } from '../../../values/value.js';
import { splitLines } from '../../../values/whitespace.js';
import type { CallContext } from '../../plugin.js';
import type { FilterTable } from '../table.js';

export const textFilters: FilterTable = {
  string: toText,
  lower: (input) => toText(input).toLowerCase(),
  upper: (input) => toText(input).toUpperCase(),
  title: (input) =>
    toText(input).replace(
      /([^-\s({[<])([^-\s({[<]*)/gu,
      (_, first: string, rest: string) => first.toUpperCase() + rest.toLowerCase(),
    ),
  capitalize: (input, _, context) => callMethod(context, toText(input), 'capitalize'),
  center: (input, args, context) => callMethod(context, toText(input), 'center', args.value('width', 80n)),
  trim: (input, args, context) => callMethod(context, toText(input), 'strip', args.value('chars', null)),
  split: (input, args, context) =>
    callMethod(context, requireText(input), 'split', args.value('sep', null), args.value('maxsplit', -1n)),
  replace: (input, args, context) => {
    const [old, replacement] = [toText(args.value('old')), toText(args.value('new'))];
    return callMethod(context, toText(input), 'replace', old, replacement, args.optional('count') ?? -1n);
  },
  wordcount: (input) => BigInt(toText(input).match(/[\p{L}\p{N}_]+/gu)?.length ?? 0),
  quote: (input) => shellWord(input === null ? '' : toText(input)),
  format,
  indent,
  truncate,
};

function callMethod(context: CallContext, text: string, name: string, ...positional: Value[]): Value {
  const method = context.member(text, name);
  if (!(method instanceof PyFunction)) throw new TypeError(`strings have no method ${name}`);
  return method.call({ positional, named: new Map() });
}

/** Python's `shlex.quote`, to the byte: the result often lands in a file. */
function shellWord(text: string): string {
  return /^[\w@%+=:,./-]+$/.test(text) ? text : `'${text.replaceAll("'", `'"'"'`)}'`;
}

function format(input: Value, args: Arguments): Value {
  const [positional, named] = [args.rest(), args.restNamed()];
  if (positional.length > 0 && named.size > 0) throw new UserError('give arguments by position or by name, not both');
  return percentFormat(toText(input), named.size > 0 ? named : tuple(positional));
}

function indent(input: Value, args: Arguments): Value {
  const width = args.value('width', 4n);
  const [indentsFirst, indentsBlank] = [args.flag('first'), args.flag('blank')];
  const margin = typeof width === 'string' ? width : spaces(width);
  const lines = splitLines(`${requireText(input)}\n`);
  const isIndented = (line: string, at: number): boolean => (at === 0 ? indentsFirst : indentsBlank || line !== '');
  return lines.map((line, at) => (isIndented(line, at) ? margin + line : line)).join('\n');
}

function spaces(width: Value): string {
  const count = Math.max(0, Number(requireInteger(width, "'width'")));
  checkTextLength(count);
  return ' '.repeat(count);
}

function truncate(input: Value, args: Arguments): Value {
  const [length, cutsWords] = [args.integer('length', 255), args.flag('killwords')];
  const [end, leeway] = [args.text('end', '...'), args.optionalInteger('leeway') ?? 5];
  if (length < lengthOf(end)) throw new UserError("'length' must leave room for 'end'");
  if (leeway < 0) throw new UserError("'leeway' cannot be negative");
  if (lengthOf(input) <= length + leeway) return input;
  const kept = [...requireText(input)].slice(0, length - lengthOf(end)).join('');
  return (cutsWords ? kept : kept.replace(/ [^ ]*$/, '')) + end;
}
