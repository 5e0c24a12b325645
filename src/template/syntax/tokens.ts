/** The types carry nunjucks' names, since its parser reads them. */
export type TokenType =
  | 'data'
  | 'block-start'
  | 'block-end'
  | 'variable-start'
  | 'variable-end'
  | 'symbol'
  | 'string'
  | 'int'
  | 'float'
  | 'operator'
  | 'comma'
  | 'end';

/** To the parser a template is one long line, so `colno` is an offset. */
export interface Token {
  readonly type: TokenType;
  readonly value: string;
  readonly lineno: 0;
  readonly colno: number;
}

export function token(type: TokenType, value: string, offset: number): Token {
  return { type, value, lineno: 0, colno: offset };
}

export function describeToken({ type, value }: Token): string {
  if (type === 'end') return 'the end';
  if (type === 'block-end' || type === 'variable-end') return 'the end of the tag';
  return type === 'string' ? 'a string' : `'${value}'`;
}

/** What nunjucks' parser asks of a lexer. */
export class TokenStream {
  /** The parser looks here for whitespace control, which our lexer has done by then. */
  readonly tags = { VARIABLE_START: '', VARIABLE_END: '', COMMENT_START: '', COMMENT_END: '' };
  private index = 0;

  constructor(private readonly all: readonly Token[]) {}

  nextToken(): Token | null {
    return this.all[this.index++] ?? null;
  }

  /** The token that `nextToken` will give. */
  upcoming(): Token | undefined {
    return this.all[this.index];
  }
}
