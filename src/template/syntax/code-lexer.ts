import { LIMITS } from '../../errors/limits.js';
import { skipSpace } from '../../values/whitespace.js';
import { stringEnd, unescape } from './string-literal.js';
import { TemplateSyntaxError, TooDeepError } from './syntax.js';
import { token, type Token, type TokenType } from './tokens.js';

const PATTERNS: readonly (readonly [TokenType, RegExp])[] = [
  ['symbol', /[\p{ID_Start}_]\p{ID_Continue}*/uy],
  // After a dot, digits are an index: `rows.0.1` is two of them.
  ['float', /(?<!\.)\d+(?:_\d+)*(?:(?:\.\d+(?:_\d+)*)?e[+-]?\d+(?:_\d+)*|\.\d+(?:_\d+)*)/iy],
  ['int', /0b(?:_?[01])+|0o(?:_?[0-7])+|0x(?:_?[\da-f])+|[1-9]\d*(?:_\d+)*|0+(?:_0+)*/iy],
  ['comma', /,/y],
  ['operator', /\/\/|\*\*|[=!<>]=|[-+/*%~[\](){}<>=.:|;]/y],
];

const CLOSERS = new Map([
  ['(', ')'],
  ['[', ']'],
  ['{', '}'],
]);

export interface CodeRules {
  /** Whether the code ends at this offset. It is asked only outside brackets. */
  endsAt(offset: number): boolean;
  readonly literalBackslashes: boolean;
  readonly newlineSequence: string;
  /** In a line statement, a newline outside brackets is not just space. */
  readonly endsWithLine?: boolean;
}

/** Adds the tokens of the code from `start` on, and gives the offset where it ends. */
export function lexCode(source: string, start: number, rules: CodeRules, tokens: Token[]): number {
  const awaited: string[] = [];
  for (let at = start; ;) {
    if (rules.endsWithLine && awaited.length === 0 && rules.endsAt(at)) return at;
    at = skipSpace(source, at);
    if (at >= source.length || (awaited.length === 0 && rules.endsAt(at))) return at;
    if (tokens.length > LIMITS.templateTokens) {
      throw new TemplateSyntaxError(`it has more than ${LIMITS.templateTokens} names, values and operators`, at);
    }
    if (source[at] === '"' || source[at] === "'") {
      const end = stringEnd(source, at);
      const body = source.slice(at + 1, end - 1).replaceAll('\n', rules.newlineSequence);
      tokens.push(token('string', rules.literalBackslashes ? body : unescape(body, at), at));
      at = end;
    } else {
      const next = tokenAt(source, at);
      balance(next, awaited);
      tokens.push(next);
      at += next.value.length;
    }
  }
}

function tokenAt(source: string, at: number): Token {
  for (const [type, pattern] of PATTERNS) {
    pattern.lastIndex = at;
    if (pattern.test(source)) return token(type, source.slice(at, pattern.lastIndex), at);
  }
  throw new TemplateSyntaxError(`unexpected character '${String.fromCodePoint(source.codePointAt(at) ?? 0)}'`, at);
}

function balance({ value, colno }: Token, awaited: string[]): void {
  const closer = CLOSERS.get(value);
  if (closer !== undefined) awaited.push(closer);
  if (awaited.length > LIMITS.nesting) throw new TooDeepError(colno);
  if (value !== ')' && value !== ']' && value !== '}') return;
  const expected = awaited.pop();
  if (expected !== value) {
    throw new TemplateSyntaxError(`unexpected '${value}'${expected ? `, expected '${expected}'` : ''}`, colno);
  }
}
