import { UserError } from '../../errors/user-error.js';
import type { Arguments } from '../../values/arguments.js';
import { Bytes } from '../../values/bytes.js';
import { encodingNamed } from '../../values/encoding.js';
import { codeEscape } from '../../values/print.js';
import { methodTable } from './table.js';

/** What the encodings that take `errors` cannot write. Any other encoding is strict. */
const UNFIT = new Map([
  ['utf8', /\p{Surrogate}/gu],
  ['ascii', /\P{ASCII}/gu],
  ['latin1', /[^\0-\xff]/gu],
  ['iso88591', /[^\0-\xff]/gu],
]);

const REPLACEMENTS = new Map<string, (character: string) => string>([
  ['ignore', () => ''],
  ['replace', () => '?'],
  ['backslashreplace', codeEscape],
  ['xmlcharrefreplace', (character) => `&#${character.codePointAt(0)};`],
]);

export const BYTES_METHODS = methodTable<Bytes>({
  hex: ({ data }) => data.toString('hex'),
  decode({ data }, args) {
    const [name, errors] = [args.text('encoding', 'utf-8'), args.text('errors', 'strict')];
    const text = encodingNamed(name).decode(data);
    const undecoded = unfitFor(name) === UNFIT.get('utf8') ? /\p{Surrogate}/gu : /\ufffd/g;
    if (errors === 'surrogateescape' || text.search(undecoded) < 0) return text;
    if (errors === 'ignore' || errors === 'replace')
      return text.replace(undecoded, errors === 'ignore' ? '' : '\ufffd');
    throw new UserError(`these bytes are not text in ${name}`);
  },
});

/** Python's `str.encode`. */
export function encode(text: string, args: Arguments): Bytes {
  const [name, errors] = [args.text('encoding', 'utf-8'), args.text('errors', 'strict')];
  const [unfit, replace] = [unfitFor(name), REPLACEMENTS.get(errors)];
  return new Bytes(encodingNamed(name).encode(unfit && replace ? text.replace(unfit, replace) : text));
}

function unfitFor(encoding: string): RegExp | undefined {
  return UNFIT.get(encoding.toLowerCase().replace(/[-_ ]/g, ''));
}
