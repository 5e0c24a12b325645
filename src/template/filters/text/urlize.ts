import type { Arguments } from '../../../values/arguments.js';
import { itemsOf } from '../../../values/iterate.js';
import { toText } from '../../../values/print.js';
import type { Value } from '../../../values/value.js';
import { escapeHtml } from './html.js';
import type { FilterTable } from '../table.js';

const HOST_AFTER_PREFIX = String.raw`(?:https?://|www\.)(?:[\p{L}\d_%-]+\.)*(?:[a-z]{2,63}|xn--[\w%]{2,59})`;
const WELL_KNOWN_DOMAIN = String.raw`(?:[\p{L}\d_%-]{2,63}\.)+(?:com|net|int|edu|gov|org|info|mil)`;
const ADDRESS = String.raw`https?://(?:\d{1,3}(?:\.\d{1,3}){3}|\[(?:[\da-f]{0,4}:){2}(?:[\da-f]{0,4}:?){1,6}\])`;
const WEB_LINK = String.raw`^(?:${HOST_AFTER_PREFIX}|${WELL_KNOWN_DOMAIN}|${ADDRESS})(?::\d{1,5})?(?:[/?#]\S*)?$`;
const MAIL_LINK = /^(?:mailto:(\S+@\w[\w.-]*\.\w+)|(?!www\.|@)([^\s:]+@\w[\w.-]*\.\w+))$/;
const BRACKETS = [
  ['(', ')'],
  ['&lt;', '&gt;'],
] as const;

export const urlizeFilters: FilterTable = { urlize };

function urlize(input: Value, args: Arguments): Value {
  const limit = args.optionalInteger('trim_url_limit') ?? Infinity;
  const attributes = linkAttributes(args);
  const schemes = itemsOf(args.optional('extra_schemes') ?? []).map(toText);
  const webLink = new RegExp(WEB_LINK, 'iu');
  const link = (text: string): string => {
    if (webLink.test(text)) {
      const shown = text.length > limit ? `${text.slice(0, limit)}...` : text;
      return `<a href="${/^https?:\/\//.test(text) ? '' : 'https://'}${text}"${attributes}>${shown}</a>`;
    }
    if (MAIL_LINK.test(text)) return text.replace(MAIL_LINK, '<a href="mailto:$1$2">$1$2</a>');
    return schemes.some((scheme) => text !== scheme && text.startsWith(scheme))
      ? `<a href="${text}"${attributes}>${text}</a>`
      : text;
  };
  return escapeHtml(input).replace(/\S+/g, (word) => {
    const [head, middle, tail] = splitPunctuation(word);
    return head + link(middle) + tail;
  });
}

function linkAttributes(args: Arguments): string {
  const [nofollow, target, rel = ''] = [args.flag('nofollow'), args.optionalText('target'), args.optionalText('rel')];
  const relations = new Set([...(rel.match(/\S+/g) ?? []), 'noopener', ...(nofollow ? ['nofollow'] : [])]);
  return ` rel="${escapeHtml([...relations].sort().join(' '))}"${target ? ` target="${escapeHtml(target)}"` : ''}`;
}

/** A closing bracket stays in the link if the link opened it. */
function splitPunctuation(word: string): [head: string, middle: string, tail: string] {
  const head = /^(?:\(|&lt;)*/.exec(word)?.[0] ?? '';
  let [, middle = '', tail = ''] = /^(.*?)((?:[).,]|&gt;)*)$/.exec(word.slice(head.length)) ?? [];
  for (const [open, close] of BRACKETS) {
    while (middle.split(open).length > middle.split(close).length && tail.includes(close)) {
      const end = tail.indexOf(close) + close.length;
      [middle, tail] = [middle + tail.slice(0, end), tail.slice(end)];
    }
  }
  return [head, middle, tail];
}
