import { LIMITS } from '../../errors/limits.js';
import { UserError } from '../../errors/user-error.js';
import type { FileSyntax } from '../contract.js';

export type Syntax = { readonly [Key in keyof FileSyntax]-?: NonNullable<FileSyntax[Key]> } & {
  readonly keepTrailingNewline: boolean;
  readonly lineStatementPrefix: string | null;
  readonly lineCommentPrefix: string | null;
  /** Whether a backslash in a string between `{{` and `}}` stands for itself. YAML has had its turn at it already. */
  readonly literalBackslashes: boolean;
};

export const FILE_SYNTAX: Syntax = {
  trimBlocks: true,
  lstripBlocks: false,
  keepTrailingNewline: false,
  newlineSequence: '\n',
  blockStart: '{%',
  blockEnd: '%}',
  variableStart: '{{',
  variableEnd: '}}',
  commentStart: '{#',
  commentEnd: '#}',
  lineStatementPrefix: null,
  lineCommentPrefix: null,
  literalBackslashes: false,
};

export const INLINE_SYNTAX: Syntax = { ...FILE_SYNTAX, literalBackslashes: true };

export function fileSyntax(options: FileSyntax): Syntax {
  const given = Object.entries(options).filter(([, value]) => value !== undefined);
  return given.length === 0 ? FILE_SYNTAX : { ...FILE_SYNTAX, ...Object.fromEntries(given) };
}

export function checkSyntax(syntax: Syntax): void {
  const starts = [syntax.blockStart, syntax.variableStart, syntax.commentStart];
  if (new Set(starts).size < starts.length) {
    throw new TemplateSyntaxError('blocks, variables and comments must start with different strings', 0);
  }
  if ([...starts, syntax.blockEnd, syntax.variableEnd, syntax.commentEnd].includes('')) {
    throw new TemplateSyntaxError('a delimiter cannot be empty', 0);
  }
  if (!['\n', '\r\n', '\r'].includes(syntax.newlineSequence)) {
    throw new TemplateSyntaxError('newline_sequence must be \\n, \\r or \\r\\n', 0);
  }
}

export function tooLongChain(offset: number): TemplateSyntaxError {
  return new TemplateSyntaxError(
    `it has more than ${LIMITS.templateChain} operators, filters or branches in a row`,
    offset,
  );
}

/** `offset` counts from the start of the template. Whoever knows where that stands fills in the position. */
export class TemplateSyntaxError extends UserError {
  constructor(
    readonly problem: string,
    readonly offset: number,
    hint?: string,
  ) {
    super(`Syntax error in template: ${problem}`, { hint });
  }
}

export class TooDeepError extends TemplateSyntaxError {
  constructor(offset: number) {
    super(`it is nested more than ${LIMITS.nesting} levels deep`, offset);
  }
}
