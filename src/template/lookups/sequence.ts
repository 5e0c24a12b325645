import { UserError } from '../../errors/user-error.js';
import { percentFormat } from '../../values/format.js';
import { parseInteger } from '../../values/number-text.js';
import { checkItemCount } from '../../values/size.js';
import type { Value } from '../../values/value.js';
import { forEachTerm, type Options } from './options.js';
import type { LookupTable } from './table.js';

const SHORT_FORM = /^(?:(?<start>\w+)-)?(?<end>\w+)(?:\/(?<stride>\w+))?(?::(?<format>.+))?$/;

export const sequenceLookups: LookupTable = {
  sequence: (terms, args) => forEachTerm(terms.length > 0 ? terms : [''], args, sequence),
};

function sequence(shortForm: string, options: Options): Value[] {
  const short = shortForm === '' ? {} : SHORT_FORM.exec(shortForm)?.groups;
  if (!short) throw new UserError(`'${shortForm}' is neither key=value nor [start-]end[/stride][:format]`);
  const setting = (name: string): string | undefined => [options.text(name), short[name]].findLast(Boolean);
  const [start = 1n, end, stride = 1n, count] = ['start', 'end', 'stride', 'count'].map((name) =>
    numberOf(name, setting(name)),
  );
  const format = setting('format') ?? '%d';
  if (format.split('%').length !== 2) throw new UserError(`the format '${format}' must hold one %`);
  const length = Number(lengthOf(start, end, stride, count));
  checkItemCount(length);
  return Array.from({ length }, (_, at) => percentFormat(format, start + BigInt(at) * stride));
}

function numberOf(name: string, text: string | undefined): bigint | undefined {
  if (text === undefined) return undefined;
  const number = parseInteger(text) ?? parseInteger(text, 0);
  if (number === undefined) throw new UserError(`'${name}' must be an integer, not '${text}'`);
  return number;
}

function lengthOf(start: bigint, end: bigint | undefined, stride: bigint, count: bigint | undefined): bigint {
  if ((end === undefined) === (count === undefined)) throw new UserError("give either 'end' or 'count'");
  if (stride === 0n || count === 0n) return 0n;
  const last = end ?? start + (count ?? 0n) * stride - 1n;
  if (stride > 0n && last < start) throw new UserError('to count backwards, make the stride negative');
  if (stride < 0n && last > start) throw new UserError('to count forwards, make the stride positive');
  return (last - start) / stride + 1n;
}
