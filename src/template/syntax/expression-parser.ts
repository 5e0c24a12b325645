import type { Operator } from '../../values/value.js';
import { NO_ARGUMENTS, OperandParser } from './operand-parser.js';
import type { ArgumentList, Comparison, Expr } from './tree.js';

const COMPARISONS = ['==', '!=', '<', '<=', '>', '>='] as const;

/**
 * Operators, loosest first. `or`, `and`, `not` and the signs are nunjucks' own. The levels between them are replaced,
 * because it gives `in`, `is`, `~`, `-`, `/` and `%` other places than Jinja does.
 */
export class ExpressionParser extends OperandParser {
  parseWholeExpression(): Expr {
    const expression = this.parseInlineIf();
    this.expect('end');
    return expression;
  }

  /** What nunjucks' methods call for the code in `{{ }}`, `if` and `extends`, where Jinja takes a bare tuple. */
  protected override parseExpression(): Expr {
    return this.parseTuple();
  }

  protected override parseInlineIf(): Expr {
    let body = this.parseOr();
    while (this.skipSymbol('if')) {
      const cond = this.parseOr();
      const else_ = this.skipSymbol('else') ? this.nested(() => this.parseInlineIf()) : null;
      body = { typename: 'InlineIf', colno: body.colno, cond, body, else_ };
    }
    return body;
  }

  protected override parseNot(): Expr {
    return this.nested(() => super.parseNot());
  }

  protected override parseIn(): Expr {
    const first = this.parseSum();
    const { colno } = this.peek();
    const rest: [Comparison, Expr][] = [];
    for (let comparison = this.skipComparison(); comparison; comparison = this.skipComparison()) {
      rest.push([comparison, this.parseSum()]);
    }
    return rest.length === 0 ? first : { typename: 'Compare', colno, first, rest };
  }

  private skipComparison(): Comparison | undefined {
    if (this.skipSymbol('in')) return 'in';
    if (!this.skipSymbol('not')) return COMPARISONS.find((operator) => this.skipOperator(operator));
    this.expectWord('in');
    return 'not in';
  }

  private parseSum(): Expr {
    return this.parseChain(['+', '-'], () => this.parseJoined());
  }

  private parseJoined(): Expr {
    const first = this.parseProduct();
    const children = [first];
    while (this.skipOperator('~')) children.push(this.parseProduct());
    return children.length === 1 ? first : { typename: 'Concat', colno: first.colno, children };
  }

  private parseProduct(): Expr {
    return this.parseChain(['*', '/', '//', '%'], () => this.parseChain(['**'], () => this.parseUnary()));
  }

  private parseChain(operators: readonly Operator[], parseOperand: () => Expr): Expr {
    let left = parseOperand();
    for (;;) {
      const { colno } = this.peek();
      const operator = operators.find((candidate) => this.skipOperator(candidate));
      if (!operator) return left;
      left = { typename: 'Arithmetic', colno, operator, left, right: parseOperand() };
    }
  }

  protected override parseUnary(afterSign?: boolean): Expr {
    return afterSign ? this.nested(() => super.parseUnary(true)) : super.parseUnary();
  }

  protected override parseFilter(operand: Expr): Expr {
    let node = operand;
    for (;;) {
      if (this.skipOperator('|')) node = this.parseFilterOf(node);
      else if (this.skipSymbol('is')) node = this.parseTestOf(node);
      else if (this.sees('operator', '(')) node = this.parseCallOf(node);
      else return node;
    }
  }

  protected parseFilterOf(target: Expr): Expr {
    const { value: name, colno } = this.parseFilterName();
    return { typename: 'Filter', colno, target, name, args: this.parseArguments() };
  }

  private parseTestOf(target: Expr): Expr {
    const negated = this.skipSymbol('not');
    const { value: name, colno } = this.parseFilterName();
    const test: Expr = { typename: 'Test', colno, target, name, args: this.parseTestArguments() };
    return negated ? { typename: 'Not', colno, target: test } : test;
  }

  /** A test's one argument needs no brackets: `n is divisibleby 3`. */
  private parseTestArguments(): ArgumentList {
    const { type, value } = this.peek();
    if (this.sees('operator', '(')) return this.parseArguments();
    if (this.sees('symbol', 'is')) this.fail("tests cannot be chained with 'is'");
    const startsOperand =
      (type === 'symbol' && !['else', 'or', 'and'].includes(value)) ||
      (type === 'operator' && (value === '[' || value === '{')) ||
      ['string', 'int', 'float'].includes(type);
    return startsOperand ? { positional: [this.parsePrimary()], named: [] } : NO_ARGUMENTS;
  }
}
