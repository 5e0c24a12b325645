import { LIMITS } from '../../errors/limits.js';
import { didYouMean } from '../../errors/suggest.js';
import { TemplateSyntaxError, tooLongChain } from './syntax.js';
import { TagParser } from './tag-parser.js';
import { namesIn, type Expr, type Statement, type Target } from './tree.js';

/** Statements. Text, `{{ }}`, `if` and `extends` are left to nunjucks; its other statements lack parts of Jinja's. */
export class TemplateParser extends TagParser {
  private readonly blockNames = new Set<string>();
  private openBranches = 0;

  /** Each reads what follows the tag's name. */
  private readonly statements = new Map<string, (colno: number) => Statement>([
    ['for', (colno) => this.forLoop(colno)],
    ['set', (colno) => this.assignment(colno)],
    ['with', (colno) => this.withScope(colno)],
    ['macro', (colno) => this.macro(colno)],
    ['call', (colno) => this.callBlock(colno)],
    ['filter', (colno) => output(colno, [this.filteredBody(colno, 'endfilter', true)])],
    [
      'print',
      (colno) =>
        output(
          colno,
          this.restOfTag(() => this.parseInlineIf()),
        ),
    ],
    ['autoescape', (colno) => this.autoescape(colno)],
    ['do', (colno) => this.ended({ typename: 'Do', colno, value: this.parseTuple() })],
    ['break', (colno) => this.jump('break', colno)],
    ['continue', (colno) => this.jump('continue', colno)],
    ['block', (colno) => this.block(colno)],
    ['include', (colno) => this.include(colno)],
    ['import', (colno) => this.importModule(colno)],
    ['from', (colno) => this.importNames(colno)],
  ]);

  protected override parseStatement(): Statement | null {
    if (!this.sees('symbol')) this.unexpected('the name of a tag');
    const { value: name, colno } = this.peek();
    if (this.breakOnBlocks?.includes(name)) return null;
    if (name === 'extends') return this.parseExtends();
    const parseRest = this.statements.get(name);
    if (!parseRest && name !== 'if') throw this.unknownTag(name, colno);
    this.open.push({ name, colno });
    const statement = parseRest && this.skip('symbol') ? parseRest(colno) : this.parseIf();
    this.open.pop();
    return statement;
  }

  /** nunjucks calls this again for each `elif`. */
  protected override parseIf(): Statement {
    if (++this.openBranches > LIMITS.templateChain) throw tooLongChain(this.peek().colno);
    const statement = super.parseIf();
    this.openBranches--;
    return statement;
  }

  private unknownTag(name: string, colno: number): Error {
    const open = this.open.at(-1)?.name;
    const hint =
      open && name.startsWith('end')
        ? `the innermost open tag is '${open}', which needs 'end${open}'`
        : didYouMean(name, [...this.statements.keys(), 'if', 'extends', ...(this.breakOnBlocks ?? [])]);
    return new TemplateSyntaxError(`unexpected tag '${name}'`, colno, hint);
  }

  private forLoop(colno: number): Statement {
    const target = this.parseTarget();
    this.expectWord('in');
    const items = this.parseTuple(() => this.parseOr());
    const cond = this.skipSymbol('if') ? this.parseInlineIf() : null;
    const recursive = this.skipSymbol('recursive');
    this.expectBodyStart();
    const body = this.parseUntilBlocks('else', 'endfor');
    this.open.splice(-1, 1, { name: 'for', colno, inElse: true });
    const else_ = this.skipSymbol('else') ? this.parseBody('endfor') : null;
    if (!else_) this.advanceAfterBlockEnd();
    return { typename: 'For', colno, target: this.notLoop(target), items, cond, recursive, body, else_ };
  }

  private jump(kind: 'break' | 'continue', colno: number): Statement {
    const around = this.open.findLast(({ name, inElse }) => !inElse && ![kind, 'if', 'with'].includes(name));
    if (around?.name !== 'for') this.fail(`'${kind}' must stand in a loop`, 0, colno);
    return this.ended({ typename: 'Jump', colno, kind });
  }

  private assignment(colno: number): Statement {
    const target = this.parseTarget(true);
    if (this.open.some(({ name }) => name === 'for')) this.notLoop(target);
    if (!this.skipOperator('=')) {
      return { typename: 'Set', colno, target, value: this.filteredBody(colno, 'endset', this.skipOperator('|')) };
    }
    return this.ended({ typename: 'Set', colno, target, value: this.parseTuple() });
  }

  private notLoop(target: Target): Target {
    const taken = namesIn(target).includes('loop');
    return taken ? this.fail("cannot assign to 'loop' in a loop", 0, target.colno) : target;
  }

  /** The filters stand before the body that they are applied to, so its node is filled in last. */
  private filteredBody(colno: number, closingTag: string, hasFilter: boolean): Expr {
    const capture = { typename: 'Capture' as const, colno, body: output(colno, []) };
    let node: Expr = capture;
    for (let more = hasFilter; more; more = this.skipOperator('|')) node = this.parseFilterOf(node);
    capture.body = this.parseBody(closingTag);
    return node;
  }

  private withScope(colno: number): Statement {
    const bindings = this.restOfTag((): [Target, Expr] => {
      const target = this.parseTarget();
      this.expectOperator('=');
      return [target, this.parseInlineIf()];
    });
    const body = this.parseUntilBlocks('endwith');
    this.advanceAfterBlockEnd();
    return { typename: 'With', colno, bindings, body };
  }

  /** Ansible prints every value as it is, so this tag only opens a scope. */
  private autoescape(colno: number): Statement {
    this.parseInlineIf();
    return { typename: 'With', colno, bindings: [], body: this.parseBody('endautoescape') };
  }

  private macro(colno: number): Statement {
    const name = this.parseName();
    const parameters = this.parseParameters();
    const value: Expr = { typename: 'Macro', colno, name, parameters, body: this.parseBody('endmacro') };
    return { typename: 'Set', colno, target: { typename: 'Name', colno, name }, value };
  }

  private callBlock(colno: number): Statement {
    const parameters = this.sees('operator', '(') ? this.parseParameters() : [];
    const call = this.parseInlineIf();
    if (call.typename !== 'Call') this.fail('expected a call', 0, call.colno);
    const caller: Expr = { typename: 'Macro', colno, name: 'caller', parameters, body: this.parseBody('endcall') };
    return output(colno, [{ ...call, args: { ...call.args, named: [...call.args.named, ['caller', caller]] } }]);
  }

  private block(colno: number): Statement {
    const name = this.expect('symbol').value;
    if (this.blockNames.has(name)) this.fail(`the block '${name}' is defined twice`, 0, colno);
    this.blockNames.add(name);
    const scoped = this.skipSymbol('scoped');
    const required = this.skipSymbol('required');
    this.expectBodyStart();
    const body = this.parseUntilBlocks('endblock');
    this.expectWord('endblock');
    this.skipSymbol(name);
    this.expect('block-end');
    return { typename: 'Block', colno, name, scoped, required, body };
  }

  private include(colno: number): Statement {
    const template = this.parseInlineIf();
    const ignoreMissing = this.skipSymbol('ignore');
    if (ignoreMissing) this.expectWord('missing');
    return { typename: 'Include', colno, template, ignoreMissing, withContext: this.contextAtEnd(true) };
  }

  private importModule(colno: number): Statement {
    const template = this.parseInlineIf();
    this.expectWord('as');
    return { typename: 'Import', colno, template, alias: this.parseName(), withContext: this.contextAtEnd(false) };
  }

  private importNames(colno: number): Statement {
    const template = this.parseInlineIf();
    this.expectWord('import');
    const names: [string, string][] = [];
    do {
      if (this.sees('symbol') && this.tokens.upcoming()?.value === 'context') break;
      if (this.peek().value.startsWith('_')) this.fail('a name that starts with an underscore cannot be imported');
      const name = this.parseName();
      names.push([name, this.skipSymbol('as') ? this.parseName() : name]);
    } while (this.skip('comma'));
    return { typename: 'FromImport', colno, template, names, withContext: this.contextAtEnd(false) };
  }

  private contextAtEnd(byDefault: boolean): boolean {
    return this.ended(this.parseWithContext() ?? byDefault);
  }
}

function output(colno: number, children: readonly Expr[]): Statement {
  return { typename: 'Output', colno, children };
}
