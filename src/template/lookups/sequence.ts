import { UserError } from '../../errors/user-error.js';
import { percentFormat } from '../../values/format.js';
import { parseInteger } from '../../values/number-text.js';
import { checkItemCount } from '../../values/size.js';
import type { Value } from '../../values/value.js';
import { forEachTerm, integerOption, type Options } from './options.js';
import type { LookupTable } from './table.js';

const SHORT_FORM = /^(?:(?<start>\w+)-)?(?<end>\w+)(?:\/(?<stride>\w+))?(?::(?<format>.+))?$/;

export const sequenceLookups: LookupTable = {
  sequence: (terms, args) =>
    forEachTerm(terms.length > 0 ? terms : [''], args, sequence, {
      names: ['start', 'end', 'stride', 'count', 'format'],
      refusal: (name) => `unrecognized arguments to with_sequence: ['${name}']`,
    }),
};

function sequence(shortForm: string, options: Options): Value[] {
  const short = shortForm === '' ? {} : SHORT_FORM.exec(shortForm)?.groups;
  if (!short)
    throw new UserError(`unrecognized arguments to with_sequence: '${shortForm}'`, {
      hint: 'write key=value or [start-]end[/stride][:format]',
    });
  const setting = (name: string): string | undefined => [options.text(name), short[name]].findLast(Boolean);
  const [start = 1n, end, stride = 1n, count] = ['start', 'end', 'stride', 'count'].map((name) =>
    numberOf(name, setting(name)),
  );
  const format = setting('format') ?? '%d';
  if (format.split('%').length !== 2)
    throw new UserError(`bad formatting string: ${format}`, { hint: 'it must hold one %' });
  const length = Number(lengthOf(start, end, stride, count));
  checkItemCount(length);
  return Array.from({ length }, (_, at) => percentFormat(format, start + BigInt(at) * stride));
}

function numberOf(name: string, text: string | undefined): bigint | undefined {
  if (text === undefined) return undefined;
  return parseInteger(text, 0) ?? integerOption(name, text);
}

function lengthOf(start: bigint, end: bigint | undefined, stride: bigint, count: bigint | undefined): bigint {
  if (end === undefined && count === undefined) throw new UserError('must specify count or end in with_sequence');
  if (end !== undefined && count !== undefined)
    throw new UserError("can't specify both count and end in with_sequence");
  if (stride === 0n || count === 0n) return 0n;
  const last = end ?? start + (count ?? 0n) * stride - 1n;
  if (stride > 0n && last < start) throw new UserError('to count backwards make stride negative');
  if (stride < 0n && last > start) throw new UserError("to count forward don't make stride negative");
  return (last - start) / stride + 1n;
}
