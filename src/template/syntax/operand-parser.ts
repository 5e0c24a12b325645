import { LIMITS } from '../../errors/limits.js';
import type { Scalar } from '../../values/value.js';
import { BaseParser } from './base-parser.js';
import type { ArgumentList, Expr } from './tree.js';

export const CONSTANTS: ReadonlyMap<string, Scalar> = new Map(
  Object.entries({ true: true, True: true, false: false, False: false, none: null, None: null }),
);

export const NO_ARGUMENTS: ArgumentList = { positional: [], named: [] };

/** Literals and names, and what may follow one: `.name`, `[key]`, slices and calls. */
export class OperandParser extends BaseParser {
  protected override parsePrimary(): Expr {
    let node = this.parseAtom();
    for (;;) {
      const { colno } = this.peek();
      if (this.skipOperator('.')) node = this.parseDotted(node);
      else if (this.skipOperator('[')) node = this.parseSubscript(node, colno);
      else if (this.sees('operator', '(')) node = this.parseCallOf(node);
      else return node;
    }
  }

  protected parseCallOf(target: Expr): Expr {
    return { typename: 'Call', colno: target.colno, target, args: this.parseArguments() };
  }

  /** `a, b` is a tuple, and so is `a,`. */
  protected parseTuple(parseItem: () => Expr = () => this.parseInlineIf()): Expr {
    const first = parseItem();
    if (!this.sees('comma')) return first;
    const children = [first];
    while (this.skip('comma') && !this.seesTupleEnd()) children.push(parseItem());
    return { typename: 'Tuple', colno: first.colno, children };
  }

  protected parseArguments(): ArgumentList {
    if (!this.skipOperator('(')) return NO_ARGUMENTS;
    const positional: Expr[] = [];
    const named = new Map<string, Expr>();
    let spread: Expr | undefined;
    let spreadNamed: Expr | undefined;
    this.listUntil(')', () => {
      if (spreadNamed) this.fail('nothing can follow a ** argument');
      if (this.skipOperator('**')) spreadNamed = this.parseInlineIf();
      else if (!spread && this.skipOperator('*')) spread = this.parseInlineIf();
      else if (this.seesArgumentName()) this.parseNamedArgument(named);
      else if (spread || named.size > 0) this.fail('an argument without a name cannot follow a named or * argument');
      else positional.push(this.parseInlineIf());
    });
    return { positional, named: [...named], spread, spreadNamed };
  }

  private seesArgumentName(): boolean {
    if (!this.sees('symbol')) return false;
    const second = this.tokens.upcoming();
    return second?.type === 'operator' && second.value === '=';
  }

  private parseNamedArgument(named: Map<string, Expr>): void {
    const { value: name, colno } = this.expect('symbol');
    if (named.has(name)) this.fail(`the argument '${name}' is given twice`, 0, colno);
    this.expectOperator('=');
    named.set(name, this.parseInlineIf());
  }

  private seesTupleEnd(): boolean {
    return this.sees('block-end') || this.sees('variable-end') || this.sees('operator', ')');
  }

  private parseAtom(): Expr {
    const { value, colno } = this.peek();
    if (this.skip('symbol')) {
      const constant = CONSTANTS.get(value);
      return constant === undefined ? { typename: 'Symbol', colno, value } : literal(constant, colno);
    }
    if (this.sees('string')) return literal(this.parseAdjacentStrings(), colno);
    if (this.sees('int')) return this.parseInteger();
    if (this.skip('float')) return literal(Number(value.replaceAll('_', '')), colno);
    if (this.skipOperator('(')) return this.parseParenthesized(colno);
    if (this.skipOperator('[')) {
      return { typename: 'Array', colno, children: this.listUntil(']', () => this.parseInlineIf()) };
    }
    if (this.skipOperator('{')) return { typename: 'Dict', colno, pairs: this.listUntil('}', () => this.parsePair()) };
    return this.unexpected('an expression');
  }

  private parseAdjacentStrings(): string {
    let text = '';
    while (this.sees('string')) text += this.expect('string').value;
    return text;
  }

  private parseInteger(): Expr {
    const { value, colno } = this.expect('int');
    if (value.length > LIMITS.integerDigits)
      this.fail(`an integer has more than ${LIMITS.integerDigits} digits`, 0, colno);
    return literal(BigInt(value.replaceAll('_', '')), colno);
  }

  private parseParenthesized(colno: number): Expr {
    if (this.skipOperator(')')) return { typename: 'Tuple', colno, children: [] };
    const inner = this.parseTuple();
    this.expectOperator(')');
    return inner;
  }

  private parsePair(): [Expr, Expr] {
    const key = this.parseInlineIf();
    this.expectOperator(':');
    return [key, this.parseInlineIf()];
  }

  private parseDotted(target: Expr): Expr {
    const { colno } = this.peek();
    if (this.sees('int')) return { typename: 'Item', colno, target, key: this.parseInteger() };
    return { typename: 'Attribute', colno, target, name: this.expect('symbol').value };
  }

  private parseSubscript(target: Expr, colno: number): Expr {
    const first = this.parseBound();
    if (this.sees('operator', ':')) {
      const bounds = [first];
      while (bounds.length < 3 && this.skipOperator(':')) bounds.push(this.parseBound());
      this.expectOperator(']');
      return { typename: 'Slice', colno, target, bounds };
    }
    const children = first ? [first] : [];
    while (first && this.skip('comma')) children.push(this.parseInlineIf());
    this.expectOperator(']');
    const key: Expr = first && children.length === 1 ? first : { typename: 'Tuple', colno, children };
    return { typename: 'Item', colno, target, key };
  }

  private parseBound(): Expr | null {
    return this.sees('operator', ':') || this.sees('operator', ']') ? null : this.parseInlineIf();
  }
}

function literal(value: Scalar, colno: number): Expr {
  return { typename: 'Literal', colno, value };
}
