import { isUtf8 } from 'node:buffer';
import { createRequire } from 'node:module';
import { UserError } from '../errors/user-error.js';

export interface Encoding {
  decode(bytes: Buffer): string;
  encode(text: string): Buffer;
}

/** An encoding by Python's name for it. Decoding and encoding again gives the same bytes, or fails. */
export function encodingNamed(name = 'utf-8'): Encoding {
  if (/^(utf[-_]?8|u8)$/i.test(name)) return UTF8;
  const iconv: typeof import('iconv-lite') = createRequire(import.meta.url)('iconv-lite');
  const addBOM = /^utf[-_]?(8[-_]sig|16|32)$/i.test(name);
  const known = name.replace(/[-_]sig$/i, '').replace(/^mac[-_]?roman$/i, 'macintosh');
  if (!iconv.encodingExists(known)) throw new UserError(`unknown encoding: ${name}`);
  const decode = (bytes: Buffer): string => iconv.decode(bytes, known, { stripBOM: addBOM });
  return {
    decode,
    encode(text) {
      const bytes = iconv.encode(text, known, { addBOM });
      // The library writes `?` for what the encoding lacks, and reads bytes that it lacks as U+FFFD.
      if (text.includes('\ufffd') || decode(bytes) !== text)
        throw new UserError(`the text cannot be written as ${name}`);
      return bytes;
    },
  };
}

const WELL_FORMED_OR_STRAY =
  /((?:[\xc2-\xdf]|\xe0[\xa0-\xbf]|\xed[\x80-\x9f]|[\xe1-\xec\xee\xef][\x80-\xbf]|(?:\xf0[\x90-\xbf]|[\xf1-\xf3][\x80-\xbf]|\xf4[\x80-\x8f])[\x80-\xbf])[\x80-\xbf])|[\x80-\xff]/g;
const ESCAPE_BASE = 0xdc00;

/** A byte that is not UTF-8 stands as a lone surrogate, as under Python's `surrogateescape`, so an edit keeps it. */
export const UTF8: Encoding = {
  decode(bytes) {
    if (isUtf8(bytes)) return bytes.toString();
    return bytes
      .toString('latin1')
      .replace(WELL_FORMED_OR_STRAY, (found, wellFormed?: string) =>
        wellFormed ? Buffer.from(found, 'latin1').toString() : String.fromCharCode(ESCAPE_BASE + found.charCodeAt(0)),
      );
  },
  encode(text) {
    const pieces = text.split(/([\udc80-\udcff])/u);
    return Buffer.concat(
      pieces.map((piece, at) => (at % 2 === 0 ? Buffer.from(piece) : Buffer.of(piece.charCodeAt(0) - ESCAPE_BASE))),
    );
  },
};
