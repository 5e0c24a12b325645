// Jinja works out what is constant when it compiles a template. If that fails, as `[] | first or 1` does, Ansible takes
// the template for plain text.
import { attempt } from '../../errors/attempt.js';
import { Undefined, UndefinedError } from '../../values/undefined.js';
import type { Value } from '../../values/value.js';
import { programOf } from '../compile/program.js';
import type { Environment, Template } from '../runtime/frame.js';
import { Output } from '../runtime/output.js';
import { run } from '../runtime/render.js';
import { parseTemplate } from '../syntax/parse.js';
import { allNodes, type AnyNode, type Expr } from '../syntax/tree.js';

/** Jinja never works these out ahead, since they take its context. */
const TAKE_CONTEXT = /^(?:map|random|select|reject|selectattr|rejectattr)$/;

export function unrenderedIfFolded(template: Template, environment: Environment, render: () => Value): Value {
  try {
    return render();
  } catch (error) {
    if (!(error instanceof UndefinedError) || !failsToFold(template, environment)) throw error;
    const { source, position } = template.origin;
    environment.services.warn(`as in Ansible up to 2.18, this template is left unrendered: ${error.message}`, position);
    return source;
  }
}

const operandsByProgram = new WeakMap<Template['program'], Expr[]>();

function failsToFold({ program, origin }: Template, environment: Environment): boolean {
  const operands =
    operandsByProgram.get(program) ??
    allNodes(parseTemplate(origin.source, program.syntax).body).flatMap(usedAtOnce).filter(isConstant);
  operandsByProgram.set(program, operands);
  return operands.some((operand) => {
    const given = attempt(() => run({ program: programOf(operand), origin }, environment, () => new ValueAsGiven()));
    return given instanceof Undefined;
  });
}

class ValueAsGiven extends Output {
  write(value: Value): void {
    this.add(value);
  }

  result(): Value {
    return this.pieces[0] ?? null;
  }
}

/** The operands whose failure Jinja does not catch while it folds. */
function usedAtOnce(node: AnyNode): Expr[] {
  if (node.typename === 'Or' || node.typename === 'And') return [node.left];
  if (node.typename === 'InlineIf') return [node.cond];
  if (node.typename !== 'Concat') return [];
  const end = node.children.findIndex((child) => !isConstant(child));
  return node.children.slice(0, end < 0 ? undefined : end);
}

function isConstant(operand: Expr): boolean {
  return allNodes(operand).every((node) =>
    node.typename === 'Filter' ? !TAKE_CONTEXT.test(node.name) : node.typename !== 'Symbol' && node.typename !== 'Call',
  );
}
