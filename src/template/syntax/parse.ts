import { LIMITS } from '../../errors/limits.js';
import { TextCache } from '../../values/text-cache.js';
import { ExpressionParser } from './expression-parser.js';
import { readHeader } from './header.js';
import { lexExpression, lexTemplate } from './lexer.js';
import { checkSyntax, INLINE_SYNTAX, TemplateSyntaxError, tooLongChain, type Syntax } from './syntax.js';
import { TemplateParser } from './template-parser.js';
import { TokenStream } from './tokens.js';
import { childrenOf, type AnyNode, type Expr, type Statement } from './tree.js';

export type SourceForm = 'template' | 'expression';

interface ParsedTemplate {
  readonly body: Statement;
  readonly syntax: Syntax;
}

/** The checks before a run and the run itself read the same texts. */
const inlineTemplates = new TextCache<ParsedTemplate>();

/** Offsets in the tree count in `withPlainNewlines(source)`. The syntax that comes back has the header applied. */
export function parseTemplate(source: string, base: Syntax, obeysHeader = true): ParsedTemplate {
  if (base !== INLINE_SYNTAX || !obeysHeader) return parseAnew(source, base, obeysHeader);
  return inlineTemplates.get(source, () => parseAnew(source, base, obeysHeader));
}

function parseAnew(source: string, base: Syntax, obeysHeader: boolean): ParsedTemplate {
  const text = withPlainNewlines(source);
  const { syntax, start } = obeysHeader ? readHeader(text, base) : { syntax: base, start: 0 };
  checkSyntax(syntax);
  return { body: shallow(new TemplateParser(new TokenStream(lexTemplate(text, start, syntax))).parse()), syntax };
}

export function parseExpression(source: string): Expr {
  try {
    return shallow(
      new ExpressionParser(new TokenStream(lexExpression(withPlainNewlines(source)))).parseWholeExpression(),
    );
  } catch (error) {
    if (!(error instanceof TemplateSyntaxError) || !source.includes('{{')) throw error;
    throw new TemplateSyntaxError(error.problem, error.offset, 'this is code already, so write it without {{ }}');
  }
}

/** `a + b + c …` is read by a loop, yet its tree is as deep as it is long, and all that walks a tree recurses. */
function shallow<Root extends AnyNode>(root: Root): Root {
  let level: AnyNode[] = [root];
  for (let depth = 0; level[0]; depth++) {
    if (depth > LIMITS.templateChain) throw tooLongChain(level[0].colno);
    level = level.flatMap(childrenOf);
  }
  return root;
}

/** For looking at a text ahead of its use: one that does not parse has no tree, and fails when it is rendered. */
export function treeOf(source: string, form: SourceForm): Expr | Statement | undefined {
  try {
    if (form === 'expression' && !isWholeTemplate(source)) return parseExpression(source);
    return parseTemplate(source, INLINE_SYNTAX).body;
  } catch (error) {
    if (error instanceof TemplateSyntaxError) return undefined;
    throw error;
  }
}

/** Whether a condition is written as a template, as in `when: "{{ ready }}"`. */
export function isWholeTemplate(condition: string): boolean {
  const text = condition.trim();
  return text.startsWith('#jinja2:') || (/^\{[{%#]/.test(text) && /[}%#]\}$/.test(text));
}

export function withPlainNewlines(text: string): string {
  return text.replace(/\r\n?/g, '\n');
}
