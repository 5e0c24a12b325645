import { skipSpace, stripEnd } from '../../values/whitespace.js';
import { lexCode } from './code-lexer.js';
import { INLINE_SYNTAX, TemplateSyntaxError, type Syntax } from './syntax.js';
import { token, type Token } from './tokens.js';

/** `source` has `\n` for every newline. Comments and raw blocks are resolved here, and so is whitespace control. */
export function lexTemplate(source: string, start: number, syntax: Syntax): Token[] {
  const trimmed = source.endsWith('\n') && !syntax.keepTrailingNewline ? source.slice(0, -1) : source;
  return new TemplateLexer(trimmed, start, syntax).run();
}

export function lexExpression(source: string): Token[] {
  const tokens: Token[] = [];
  lexCode(source, 0, { endsAt: () => false, literalBackslashes: false, newlineSequence: '\n' }, tokens);
  return [...tokens, token('end', '', source.length)];
}

const literally = (text: string): string => text.replace(/[$()*+.?[\\\]^{|}]/g, '\\$&');

/** Finds the next tag. Its group's name is the kind of tag; of two that start alike, the longer wins. */
function openingPattern(syntax: Syntax): RegExp {
  const kinds = [
    ['variable', syntax.variableStart, ''],
    ['block', syntax.blockStart, ''],
    ['comment', syntax.commentStart, ''],
    ['lineStatement', syntax.lineStatementPrefix, '(?<![^\\n])[ \\t\\v]*'],
    ['lineComment', syntax.lineCommentPrefix, '(?<![^\\S\\n])[^\\S\\n]*'],
  ] as const;
  const choices = kinds
    .toSorted(([, a], [, b]) => (b ?? '').length - (a ?? '').length)
    .flatMap(([kind, mark, indent]) => (mark ? [`(?<${kind}>${indent}${literally(mark)})`] : []));
  return new RegExp(`(?:${choices.join('|')})(?<sign>[-+]?)`, 'g');
}

const INLINE_OPENING = openingPattern(INLINE_SYNTAX);

class TemplateLexer {
  private readonly tokens: Token[] = [];

  constructor(
    private readonly source: string,
    private at: number,
    private readonly syntax: Syntax,
  ) {}

  run(): Token[] {
    const opening = this.syntax === INLINE_SYNTAX ? INLINE_OPENING : openingPattern(this.syntax);
    for (let tag = this.find(opening); tag; tag = this.find(opening)) {
      const { variable, block, comment, lineStatement, sign = '' } = tag.groups ?? {};
      this.data(tag.index, sign, variable === undefined);
      this.at = tag.index + tag[0].length;
      if (variable) this.variable(tag.index);
      else if (block) this.block(tag.index);
      else if (comment) this.comment(tag.index);
      else if (lineStatement) this.lineStatement(tag.index);
      else this.at = this.find(/\n|$/g)?.index ?? this.at;
    }
    this.data(this.source.length, '', false);
    return this.tokens;
  }

  private find(pattern: RegExp): RegExpExecArray | null {
    pattern.lastIndex = this.at;
    return pattern.exec(this.source);
  }

  /** The text up to a tag that opens at `end` with `sign`. */
  private data(end: number, sign: string, beforeBlock: boolean): void {
    let text = this.source.slice(this.at, end);
    if (sign === '-') text = stripEnd(text);
    else if (sign === '' && beforeBlock && this.syntax.lstripBlocks) text = this.withoutIndent(text);
    if (text !== '') this.tokens.push(token('data', text.replaceAll('\n', this.syntax.newlineSequence), this.at));
  }

  private withoutIndent(text: string): string {
    const lineStart = text.lastIndexOf('\n') + 1;
    const startsLine = lineStart > 0 || this.at === 0 || this.source[this.at - 1] === '\n';
    return startsLine && skipSpace(text, lineStart) === text.length ? text.slice(0, lineStart) : text;
  }

  private variable(start: number): void {
    const { variableEnd, literalBackslashes } = this.syntax;
    this.tokens.push(token('variable-start', '', start));
    const sign = this.code(start, variableEnd, ['-', ''], literalBackslashes);
    this.tokens.push(token('variable-end', '', this.at));
    this.close(sign, variableEnd, false);
  }

  private block(start: number): void {
    if (this.raw(start)) return;
    this.tokens.push(token('block-start', '', start));
    const sign = this.code(start, this.syntax.blockEnd, ['-', '+', ''], false);
    this.tokens.push(token('block-end', '', this.at));
    this.close(sign, this.syntax.blockEnd, this.syntax.trimBlocks);
  }

  /** Reads up to the closing delimiter, and gives the sign before it. */
  private code(start: number, delimiter: string, signs: readonly string[], literalBackslashes: boolean): string {
    const signAt = (at: number): string | undefined =>
      signs.find((sign) => this.source.startsWith(sign + delimiter, at));
    const endsAt = (at: number): boolean => signAt(at) !== undefined;
    const { newlineSequence } = this.syntax;
    this.at = lexCode(this.source, this.at, { endsAt, literalBackslashes, newlineSequence }, this.tokens);
    const sign = signAt(this.at);
    if (sign === undefined) throw new TemplateSyntaxError(`this tag is never closed with '${delimiter}'`, start);
    return sign;
  }

  /** Steps over a closing delimiter and the space that it takes with it. */
  private close(sign: string, delimiter: string, trimsNewline: boolean): void {
    this.at += sign.length + delimiter.length;
    if (sign === '-') this.at = skipSpace(this.source, this.at);
    else if (sign === '' && trimsNewline && this.source[this.at] === '\n') this.at++;
  }

  private comment(start: number): void {
    const { commentEnd, trimBlocks } = this.syntax;
    const end = this.source.indexOf(commentEnd, this.at);
    if (end < 0 && this.at === this.source.length) return;
    if (end < 0) throw new TemplateSyntaxError(`this comment is never closed with '${commentEnd}'`, start);
    const before = end > this.at ? this.source.charAt(end - 1) : '';
    const sign = before === '-' || before === '+' ? before : '';
    this.at = end - sign.length;
    this.close(sign, commentEnd, trimBlocks);
  }

  private raw(start: number): boolean {
    const { blockStart, blockEnd, trimBlocks } = this.syntax;
    if (!this.source.startsWith('raw', skipSpace(this.source, this.at))) return false;
    const opening = this.find(new RegExp(`\\s*raw\\s*(-?)(?=${literally(blockEnd)})`, 'y'));
    if (!opening) return false;
    const [whole, sign = ''] = opening;
    this.at += whole.length - sign.length;
    this.close(sign, blockEnd, false);
    const end = this.find(
      new RegExp(`${literally(blockStart)}([-+]?)\\s*endraw\\s*([-+]?)${literally(blockEnd)}`, 'g'),
    );
    if (!end) throw new TemplateSyntaxError("this 'raw' has no 'endraw'", start);
    const [tag, signBefore = '', signAfter = ''] = end;
    this.data(end.index, signBefore, true);
    this.at = end.index + tag.length - blockEnd.length - signAfter.length;
    this.close(signAfter, blockEnd, trimBlocks);
    return true;
  }

  private lineStatement(start: number): void {
    const lineEnd = /\s*(?:\n|$)/y;
    const endsAt = (at: number): boolean => {
      lineEnd.lastIndex = at;
      return lineEnd.test(this.source);
    };
    const rules = { endsAt, literalBackslashes: false, newlineSequence: this.syntax.newlineSequence };
    this.tokens.push(token('block-start', '', start));
    this.at = lexCode(this.source, this.at, { ...rules, endsWithLine: true }, this.tokens);
    this.tokens.push(token('block-end', '', this.at));
    this.at += this.find(lineEnd)?.[0].length ?? 0;
  }
}
