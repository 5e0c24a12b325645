import { didYouMean } from '../../errors/suggest.js';
import { unescape } from './string-literal.js';
import { FILE_SYNTAX, TemplateSyntaxError, type Syntax } from './syntax.js';

const MARK = '#jinja2:';

const OPTIONS = new Map<string, keyof Syntax>([
  ['block_start_string', 'blockStart'],
  ['block_end_string', 'blockEnd'],
  ['variable_start_string', 'variableStart'],
  ['variable_end_string', 'variableEnd'],
  ['comment_start_string', 'commentStart'],
  ['comment_end_string', 'commentEnd'],
  ['line_statement_prefix', 'lineStatementPrefix'],
  ['line_comment_prefix', 'lineCommentPrefix'],
  ['trim_blocks', 'trimBlocks'],
  ['lstrip_blocks', 'lstripBlocks'],
  ['newline_sequence', 'newlineSequence'],
  ['keep_trailing_newline', 'keepTrailingNewline'],
]);

const CONSTANTS = new Map([
  ['True', true],
  ['False', false],
  ['None', null],
]);

/** Applies a first line such as `#jinja2: lstrip_blocks: True`, and says where the template itself starts. */
export function readHeader(source: string, base: Syntax): { syntax: Syntax; start: number } {
  if (!source.startsWith(MARK)) return { syntax: base, start: 0 };
  const end = source.indexOf('\n');
  if (end < 0) throw new TemplateSyntaxError(`Missing newline after '${MARK}' override.`, 0);
  const options = source.slice(MARK.length, end).split(',').map(readOption);
  return { syntax: { ...base, ...Object.fromEntries(options) }, start: end + 1 };
}

function readOption(pair: string): [keyof Syntax, string | boolean | null] {
  const colon = pair.indexOf(':');
  if (colon < 0)
    throw new TemplateSyntaxError(
      `Missing key-value separator \`:\` in '${MARK}' override pair '${pair}'.`,
      0,
      'write "name: value" pairs, with commas between',
    );
  const name = pair.slice(0, colon).trim();
  const key = OPTIONS.get(name);
  if (!key)
    throw new TemplateSyntaxError(`Invalid '${MARK}' override key '${name}'.`, 0, didYouMean(name, OPTIONS.keys()));
  const value = readLiteral(pair.slice(colon + 1).trim());
  const wanted = FILE_SYNTAX[key];
  if (value !== undefined && (typeof value === typeof wanted || (wanted === null && typeof value === 'string'))) {
    return [key, value];
  }
  const kind = typeof wanted === 'boolean' ? 'True or False' : 'a string in quotes';
  throw new TemplateSyntaxError(`the ${MARK} option '${name}' must be ${kind}`, 0);
}

function readLiteral(text: string): string | boolean | null | undefined {
  const quoted = /^(['"])(.*)\1$/.exec(text)?.[2];
  return quoted === undefined ? CONSTANTS.get(text) : unescape(quoted, 0);
}
