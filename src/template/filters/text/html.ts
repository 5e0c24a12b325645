import { UserError } from '../../../errors/user-error.js';
import { requireDict, requireText, type Arguments } from '../../../values/arguments.js';
import { toText } from '../../../values/print.js';
import { Undefined } from '../../../values/undefined.js';
import type { Value } from '../../../values/value.js';
import { entities } from '../../on-demand.js';
import type { FilterTable } from '../table.js';

const ESCAPES: Readonly<Record<string, string>> = {
  '&': '&amp;',
  '<': '&lt;',
  '>': '&gt;',
  '"': '&#34;',
  "'": '&#39;',
};

export const htmlFilters: FilterTable = {
  escape: escapeHtml,
  e: escapeHtml,
  forceescape: escapeHtml,
  safe: toText,
  striptags: (input) => {
    const bare = toText(input)
      .replace(/<!--.*?-->/gs, '')
      .replace(/<[^>]*>/g, '');
    return entities().decodeHTML(bare.trim().replace(/\s+/g, ' '));
  },
  xmlattr: attributes,
};

export function escapeHtml(value: Value): string {
  return toText(value).replace(/[&<>"']/g, (mark) => ESCAPES[mark] ?? mark);
}

function attributes(input: Value, args: Arguments): Value {
  const text = [...requireDict(input)]
    .filter(([, value]) => value !== null && !(value instanceof Undefined))
    .map(([key, value]) => {
      const name = requireText(key, 'the name of an attribute');
      if (/[\s/>=]/.test(name)) throw new UserError(`'${name}' cannot be the name of an attribute`);
      return `${escapeHtml(name)}="${escapeHtml(value)}"`;
    })
    .join(' ');
  return args.flag('autospace', true) && text ? ` ${text}` : text;
}
