import { UserError } from '../../errors/user-error.js';
import type { Arguments } from '../../values/arguments.js';
import { Bytes } from '../../values/bytes.js';
import { codeEscape } from '../../values/print.js';
import { methodTable } from './table.js';

interface Codec {
  readonly encoding: BufferEncoding;
  /** The characters that it cannot write. */
  readonly unfit: RegExp;
}

const UTF8: Codec = { encoding: 'utf8', unfit: /\p{Surrogate}/gu };
const ASCII: Codec = { encoding: 'latin1', unfit: /\P{ASCII}/gu };
const LATIN1: Codec = { encoding: 'latin1', unfit: /[^\0-\xff]/gu };

const CODECS = new Map<string, Codec>(
  Object.entries({
    utf8: UTF8,
    ascii: ASCII,
    usascii: ASCII,
    latin1: LATIN1,
    iso88591: LATIN1,
    utf16le: { ...UTF8, encoding: 'utf16le' },
  }),
);

const REPLACEMENTS = new Map<string, (character: string) => string>([
  ['ignore', () => ''],
  ['replace', () => '?'],
  ['backslashreplace', codeEscape],
  ['xmlcharrefreplace', (character) => `&#${character.codePointAt(0)};`],
]);

export const BYTES_METHODS = methodTable<Bytes>({
  hex: ({ data }) => data.toString('hex'),
  decode({ data }, args) {
    const [{ encoding, unfit }, errors] = [codecOf(args), args.text('errors', 'strict')];
    const text = data.toString(encoding).replace(unfit, '\ufffd');
    if (Buffer.from(text, encoding).equals(data) || errors === 'replace') return text;
    if (errors === 'ignore') return text.replaceAll('\ufffd', '');
    throw new UserError('these bytes are not text in that encoding');
  },
});

/** Python's `str.encode`. */
export function encode(text: string, args: Arguments): Bytes {
  const [{ encoding, unfit }, errors] = [codecOf(args), args.text('errors', 'strict')];
  const refuse = (character: string): never => {
    throw new UserError(`cannot encode the character ${codeEscape(character)}`);
  };
  return new Bytes(Buffer.from(text.replace(unfit, REPLACEMENTS.get(errors) ?? refuse), encoding));
}

function codecOf(args: Arguments): Codec {
  const name = args.text('encoding', 'utf-8');
  const codec = CODECS.get(name.toLowerCase().replace(/[-_ ]/g, ''));
  if (!codec) throw new UserError(`the encoding '${name}' is not supported`);
  return codec;
}
