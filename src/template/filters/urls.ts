import { unescape } from 'node:querystring';
import { UserError } from '../../errors/user-error.js';
import { requireText } from '../../values/arguments.js';
import { isIterable, itemsOf } from '../../values/iterate.js';
import { isDict, type Value } from '../../values/value.js';
import { urlParts } from '../formats/url-parts.js';
import { requirePair } from './dicts.js';
import { bytesOf } from './encodings.js';
import type { FilterTable } from './table.js';

export const urlFilters: FilterTable = {
  urlencode: (input) => {
    if (typeof input === 'string' || !isIterable(input)) return percentEncoded(input).replaceAll('%2F', '/');
    const pairs = isDict(input) ? [...input] : itemsOf(input).map(requirePair);
    return pairs
      .map((pair) => pair.map(percentEncoded).join('='))
      .join('&')
      .replaceAll('%20', '+');
  },
  urldecode: (input) => unescape(requireText(input).replaceAll('+', ' ')),
  urlsplit: (input, args) => {
    const [parts, name] = [urlParts(requireText(input)), args.text('query', '')];
    const part = name === '' ? parts : parts.get(name);
    if (part === undefined)
      throw new UserError(`unknown URL component: ${name}`, { hint: `use one of ${[...parts.keys()].join(', ')}` });
    return part;
  },
};

function percentEncoded(value: Value): string {
  return bytesOf(value)
    .toString('latin1')
    .replace(/[^\w.~-]/g, (byte) => `%${byte.charCodeAt(0).toString(16).toUpperCase().padStart(2, '0')}`);
}
