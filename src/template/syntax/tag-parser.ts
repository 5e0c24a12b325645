import { ExpressionParser } from './expression-parser.js';
import { CONSTANTS } from './operand-parser.js';
import type { Parameter, Statement, Target } from './tree.js';

/** The parts that several statements have: names to assign to, parameters and bodies. */
export class TagParser extends ExpressionParser {
  /** The tags that are open, innermost last. */
  protected readonly open: { name: string; colno: number; inElse?: boolean }[] = [];

  protected override advanceAfterBlockEnd(openingTag?: string): void {
    const tag = openingTag ?? this.expect('symbol').value;
    if (['if', 'elif', 'else'].includes(tag)) this.expectBodyStart();
    else this.expect('block-end');
  }

  protected override parseUntilBlocks(...names: string[]): Statement {
    // `elseif` is nunjucks' own word.
    const body = this.nested(() => super.parseUntilBlocks(...names.filter((name) => name !== 'elseif')));
    const tag = this.open.at(-1);
    if (tag && this.sees('end')) this.fail(`this '${tag.name}' has no 'end${tag.name}'`, 0, tag.colno);
    return body;
  }

  /** The rest of an opening tag, what it encloses, and the closing tag. */
  protected parseBody(closingTag: string): Statement {
    this.expectBodyStart();
    const body = this.parseUntilBlocks(closingTag);
    this.advanceAfterBlockEnd();
    return body;
  }

  /** Jinja allows Python's colon here. */
  protected expectBodyStart(): void {
    this.skipOperator(':');
    this.expect('block-end');
  }

  protected restOfTag<Item>(parseItem: () => Item): Item[] {
    const items: Item[] = [];
    while (!this.skip('block-end')) {
      if (items.length > 0) this.expect('comma');
      items.push(parseItem());
    }
    return items;
  }

  /** Expects the end of the tag, after what has been read of it. */
  protected ended<Read>(read: Read): Read {
    this.expect('block-end');
    return read;
  }

  protected parseName(): string {
    const { value, colno } = this.expect('symbol');
    return CONSTANTS.has(value) ? this.fail(`cannot assign to '${value}'`, 0, colno) : value;
  }

  protected parseTarget(allowsFields = false): Target {
    const first = this.parseSingleTarget(allowsFields);
    if (!this.sees('comma')) return first;
    const targets = [first];
    while (this.skip('comma') && !this.sees('operator', ')')) targets.push(this.parseSingleTarget(allowsFields));
    return { typename: 'Unpack', colno: first.colno, targets };
  }

  private parseSingleTarget(allowsFields: boolean): Target {
    const { colno } = this.peek();
    if (this.skipOperator('(')) {
      const inner = this.parseTarget();
      this.expectOperator(')');
      return inner;
    }
    const name = this.parseName();
    if (!allowsFields || !this.skipOperator('.')) return { typename: 'Name', colno, name };
    return { typename: 'Field', colno, namespace: name, name: this.expect('symbol').value };
  }

  protected parseParameters(): Parameter[] {
    const parameters: Parameter[] = [];
    this.expectOperator('(');
    while (!this.skipOperator(')')) {
      if (parameters.length > 0) this.expect('comma');
      const name = this.parseName();
      if (parameters.some((other) => other.name === name)) this.fail(`the parameter '${name}' is named twice`);
      const fallback = this.skipOperator('=') ? this.parseInlineIf() : null;
      if (!fallback && parameters.at(-1)?.fallback) this.fail(`'${name}' needs a default, as the one before has`);
      parameters.push({ name, fallback });
    }
    return parameters;
  }
}
