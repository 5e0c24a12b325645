import { LIMITS } from '../../errors/limits.js';
import { UserError } from '../../errors/user-error.js';
import { TemplateText } from '../../values/raw-value.js';
import { Undefined } from '../../values/undefined.js';
import type { Variables } from '../contract.js';
import { findFilter } from '../filters/index.js';
import { GLOBAL_FUNCTIONS } from '../runtime/globals.js';
import { dotted, subscripted } from '../runtime/member.js';
import { placed } from '../runtime/origin.js';
import { parseTemplate } from '../syntax/parse.js';
import { INLINE_SYNTAX, TemplateSyntaxError, TooDeepError } from '../syntax/syntax.js';
import type { Expr, NodeOf, Statement } from '../syntax/tree.js';

export interface SureFault {
  readonly error: UserError;
  /** It holds as long as these variables stay as they are. */
  readonly names: readonly string[];
}

/**
 * Finds, without rendering, what makes a text fail whatever its other variables hold: a cycle of variables, a member
 * that a global function lacks, as in `range.constructor`, or nesting past the limit.
 */
export class SureFaults {
  private readonly sound = new Set<TemplateText>();

  constructor(private readonly variables: Variables) {}

  /** `trail` names the variables that led to the text. */
  in(text: TemplateText, trail: readonly string[] = []): SureFault | undefined {
    if (this.sound.has(text) || trail.length > LIMITS.templateDepth) return undefined;
    const printed = printedBy(text);
    if (printed instanceof UserError) return { error: printed, names: trail };
    for (const node of printed.flatMap(withNeededParts)) {
      const fault = this.at(node, text, trail);
      if (fault) return fault;
    }
    this.sound.add(text);
    return undefined;
  }

  private at(node: Expr, text: TemplateText, trail: readonly string[]): SureFault | undefined {
    if (node.typename === 'Attribute' || node.typename === 'Item') return this.missingMember(node, text, trail);
    // `default` hides a variable that is undefined, which one may prove to be before it comes to a cycle.
    const isDefaulted = node.typename === 'Filter' && (node.name === 'default' || node.name === 'd');
    const read = isDefaulted ? node.target : node;
    if (read.typename !== 'Symbol') return undefined;
    const name = read.value;
    if (trail.includes(name)) {
      const cycle = [...trail.slice(trail.indexOf(name)), name].join(' -> ');
      return { error: placed(new UserError(`a variable refers to itself: ${cycle}`), text, read.colno), names: trail };
    }
    const value = isDefaulted ? undefined : this.variables.get(name);
    return value instanceof TemplateText ? this.in(value, [...trail, name]) : undefined;
  }

  private missingMember(
    node: NodeOf<'Attribute' | 'Item'>,
    text: TemplateText,
    trail: readonly string[],
  ): SureFault | undefined {
    const { target } = node;
    const owner = target.typename === 'Symbol' ? GLOBAL_FUNCTIONS.find(({ name }) => name === target.value) : undefined;
    if (owner === undefined || this.variables.get(owner.name) !== undefined) return undefined;
    const member =
      node.typename === 'Attribute'
        ? dotted(owner, node.name)
        : node.key.typename === 'Literal' && subscripted(owner, node.key.value);
    if (!(member instanceof Undefined)) return undefined;
    return { error: placed(new UserError(member.message), text, node.colno), names: [...trail, owner.name] };
  }
}

/** The expressions before the first statement, which may branch or set a name. */
function printedBy(text: TemplateText): Expr[] | UserError {
  try {
    const { body } = parseTemplate(text.source, INLINE_SYNTAX);
    const statements: readonly Statement[] = body.typename === 'NodeList' ? body.children : [body];
    const end = statements.findIndex(({ typename }) => typename !== 'Output');
    return statements
      .slice(0, end < 0 ? undefined : end)
      .flatMap((statement) => (statement.typename === 'Output' ? statement.children : []));
  } catch (error) {
    if (!(error instanceof TemplateSyntaxError)) throw error;
    return error instanceof TooDeepError ? placed(error, text, error.offset) : [];
  }
}

/** An expression, and those within it whose failure is its own. */
function withNeededParts(node: Expr): Expr[] {
  return [node, ...neededBy(node).flatMap(withNeededParts)];
}

function neededBy(node: Expr): readonly Expr[] {
  switch (node.typename) {
    case 'Attribute':
    case 'Item':
    case 'Slice':
    case 'Call':
      return [node.target];
    case 'Filter':
      // One that we lack may be written in Python, and accept anything.
      return (findFilter(node.name)?.acceptsUndefined ?? true) ? [] : [node.target];
    case 'Arithmetic':
      return [node.left, node.right];
    case 'Concat':
      return node.children;
    default:
      return [];
  }
}
