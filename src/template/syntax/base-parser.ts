import nunjucks from 'nunjucks/src/parser.js';
import { LIMITS } from '../../errors/limits.js';
import { TemplateSyntaxError, TooDeepError } from './syntax.js';
import { describeToken, token, type Token, type TokenType } from './tokens.js';

const WANTED: Partial<Record<TokenType, string>> = {
  symbol: 'a name',
  comma: "','",
  'block-end': 'the end of the tag',
  'variable-end': 'the end of the tag',
  end: 'the end of the expression',
};

/** nunjucks' parser with our errors and our bound on nesting. The grammar is in the subclasses. */
export class BaseParser extends nunjucks.Parser {
  private depth = 0;

  protected override error(message: string, _line?: number, offset = this.peek().colno): Error {
    return new TemplateSyntaxError(message.replace(/^parse\w+: /, ''), offset);
  }

  protected override expect(type: TokenType): Token {
    const next = this.peek();
    return this.skip(type) ? next : this.unexpected(WANTED[type] ?? type);
  }

  protected override advanceAfterVariableEnd(): void {
    this.expect('variable-end');
  }

  protected peek(): Token {
    return this.peekToken() ?? token('end', '', 0);
  }

  protected sees(type: TokenType, value?: string): boolean {
    const next = this.peek();
    return next.type === type && (value === undefined || next.value === value);
  }

  protected skipOperator(operator: string): boolean {
    return this.skipValue('operator', operator);
  }

  protected expectOperator(operator: string): void {
    if (!this.skipOperator(operator)) this.unexpected(`'${operator}'`);
  }

  protected expectWord(word: string): void {
    if (!this.skipSymbol(word)) this.unexpected(`'${word}'`);
  }

  protected unexpected(wanted: string): never {
    return this.fail(`expected ${wanted}, got ${describeToken(this.peek())}`);
  }

  /** Items with commas between, and perhaps one after, up to and with `closer`. */
  protected listUntil<Item>(closer: string, parseItem: () => Item): Item[] {
    const items: Item[] = [];
    while (!this.skipOperator(closer)) {
      items.push(parseItem());
      if (!this.skip('comma') && !this.sees('operator', closer)) this.unexpected(`',' or '${closer}'`);
    }
    return items;
  }

  protected nested<Result>(parse: () => Result): Result {
    if (++this.depth > LIMITS.nesting) throw new TooDeepError(this.peek().colno);
    const result = parse();
    this.depth--;
    return result;
  }
}
