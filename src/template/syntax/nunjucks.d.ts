// nunjucks ships no types for its parser. These are the members that our subclass calls or replaces.
declare module 'nunjucks/src/parser.js' {
  type Token = import('./tokens.js').Token;
  type TokenStream = import('./tokens.js').TokenStream;
  type Expr = import('./tree.js').Expr;
  type Statement = import('./tree.js').Statement;

  class Parser {
    constructor(tokens: TokenStream);
    protected readonly tokens: TokenStream;
    protected readonly breakOnBlocks: readonly string[] | null;
    protected nextToken(): Token | null;
    protected peekToken(): Token | null;
    protected skip(type: Token['type']): boolean;
    protected skipValue(type: Token['type'], value: string): boolean;
    protected skipSymbol(name: string): boolean;
    protected expect(type: Token['type']): Token;
    protected fail(message: string, lineno?: number, colno?: number): never;
    protected error(message: string, lineno?: number, colno?: number): Error;
    protected advanceAfterBlockEnd(openingTag?: string): void;
    protected advanceAfterVariableEnd(): void;

    parse(): Statement;
    protected parseStatement(): Statement | null;
    protected parseUntilBlocks(...names: string[]): Statement;
    protected parseIf(): Statement;
    protected parseExtends(): Statement;
    protected parseWithContext(): boolean | null;

    protected parseExpression(): Expr;
    protected parseInlineIf(): Expr;
    protected parseOr(): Expr;
    protected parseNot(): Expr;
    protected parseIn(): Expr;
    protected parseUnary(noFilters?: boolean): Expr;
    protected parsePrimary(): Expr;
    protected parseFilter(target: Expr): Expr;
    protected parseFilterName(): { readonly value: string; readonly colno: number };
  }

  const exported: { Parser: typeof Parser };
  export default exported;
}
