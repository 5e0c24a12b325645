import { mayQuote } from '../errors/excerpts.js';
import { LIMITS } from '../errors/limits.js';
import { lineAndColumn, type Position } from '../errors/position.js';
import { LoadError } from '../errors/user-error.js';

export const QUOTE_TEMPLATES = 'a value that starts with "{{" must be in quotes as a whole: key: "{{ name }}"';

/** Usual slips, by what the faulty line looks like. The first that fits gives the hint. */
const LINE_HINTS: readonly (readonly [RegExp, string])[] = [
  [/^ *\t/, 'indent with spaces: YAML allows no tabs there'],
  [/^```/, 'remove the Markdown fences around the YAML'],
  [/(^\s*-|:)\s+\{\{/, QUOTE_TEMPLATES],
  [
    /(^\s*-|:)\s+("[^"]*"|'[^']*')\s*[^\s#,:\]}]/,
    'a value that starts with a quote must end with it: quote the whole value',
  ],
  [/(^\s*-|:)\s+[@`%*]/, 'a value that starts with one of @ ` % * must be in quotes'],
  [/^[\s-]*[\w.]+:\s+[^\s"'[{#][^#]*:(\s|$)/, 'a value that holds ": " must be in quotes'],
];

const LONGEST_HINTED_LINE = 500;

/** What js-yaml found wrong, in words and with a hint for someone who writes playbooks. */
export function syntaxError(reason: string, position: Position): LoadError {
  if (reason.startsWith('nesting exceeded')) return tooDeep(position);
  // A few of js-yaml's reasons quote the text, after a colon or in quotes.
  const shown = mayQuote(position) ? reason : reason.replace(/: .*|".*"/s, '');
  return new LoadError(`this is not valid YAML: ${shown}`, { position, hint: hintFor(reason, position) });
}

export function tooDeep(position: Position): LoadError {
  return new LoadError(`values are nested more than ${LIMITS.nesting} deep`, { position });
}

/** Text copied from a web page has them where YAML needs spaces. It still parses, and a variable is lost. */
export function refuseNoBreakSpace(plain: string, position: Position): void {
  const { file, offset, length = 0 } = position;
  const before = file.text.slice(Math.max(0, offset - LONGEST_HINTED_LINE), offset);
  const isKey = /^[ \t]*:/.test(file.text.slice(offset + length, offset + length + LONGEST_HINTED_LINE));
  const mayBeKey = /(?:^|[\n{,])[ -]*$/.test(before);
  const atKey = isKey ? plain.search(/^\u00a0|\u00a0$|:\u00a0/) : -1;
  if (atKey < 0 && !(mayBeKey && /^(?:[\w.-]+\u00a0*:|-)\u00a0/.test(plain))) return;
  throw new LoadError('there is a no-break space (U+00A0) where YAML needs a plain one', {
    position: { file, offset: offset + plain.indexOf('\u00a0') },
    hint: 'replace it, or put the text in quotes if it is meant',
  });
}

function hintFor(reason: string, position: Position): string | undefined {
  if (reason === 'unknown escape sequence') return 'in double quotes, write \\\\ for a backslash, or use single quotes';
  if (reason.startsWith('unexpected end of the')) return 'a quote or bracket above is never closed';
  const start = position.offset - lineAndColumn(position).column + 1;
  const [line = ''] = position.file.text.slice(start, start + LONGEST_HINTED_LINE).split('\n');
  // A key with such a space is read as text, so the fault shows only on the line below it.
  const above =
    position.file.text
      .slice(Math.max(0, start - LONGEST_HINTED_LINE), start)
      .split('\n')
      .at(-2) ?? '';
  if ([above, line].some((text) => /^[ -]*\u00a0|:\u00a0/.test(text))) {
    return 'this line or the one above has a no-break space (U+00A0) where YAML needs a plain one';
  }
  const hint = LINE_HINTS.find(([pattern]) => pattern.test(line))?.[1];
  if (hint !== undefined) return hint;
  if (reason.includes('flow collection')) return 'look for a missing comma, or a bracket above that is never closed';
  return reason.includes('indentation') ? 'line it up with the other entries of its list or mapping' : undefined;
}
