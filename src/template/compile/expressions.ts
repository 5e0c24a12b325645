import { didYouMean } from '../../errors/suggest.js';
import { applySign, operate } from '../../values/arithmetic.js';
import { dictSet } from '../../values/dict-keys.js';
import { compare, equals } from '../../values/equality.js';
import { contains } from '../../values/iterate.js';
import { toText } from '../../values/print.js';
import { holdsJinja, TemplateText } from '../../values/raw-value.js';
import { checkTextLength } from '../../values/size.js';
import { sliceOf } from '../../values/slice.js';
import { isTruthy } from '../../values/truth.js';
import { BLANK, Undefined } from '../../values/undefined.js';
import { tuple, type Dict, type Scalar, type Value } from '../../values/value.js';
import { dotted, subscripted } from '../runtime/member.js';
import { noted, placeIn } from '../runtime/origin.js';
import { asLiteral, isLiteral } from '../runtime/passing.js';
import type { Evaluate } from '../runtime/scope.js';
import { counted } from '../runtime/trail.js';
import type { Comparison, Expr, NodeOf } from '../syntax/tree.js';
import { compileCall, compileMacro, compilePlugin } from './calls.js';
import { at, type Compiler } from './compiler.js';

export function compileExpression(node: Expr, compiler: Compiler): Evaluate {
  switch (node.typename) {
    case 'TemplateData':
      return constant(node.value);
    case 'Literal':
      return compiler.rendersConstants ? renderedConstant(node) : constant(node.value);
    case 'Symbol':
      return variable(node);
    case 'Array':
    case 'Tuple':
      return sequence(node, compiler);
    case 'Dict':
      return at(node.colno, dictionary(node, compiler));
    case 'Attribute':
    case 'Item':
    case 'Slice':
      return at(node.colno, part(node, compiler));
    case 'Call':
      return at(node.colno, compileCall(node, compiler));
    case 'Filter':
    case 'Test':
      return at(node.colno, compilePlugin(node, compiler));
    case 'Not':
    case 'Neg':
    case 'Pos':
      return at(node.colno, unary(node, compiler));
    case 'Or':
    case 'And':
      return shortCircuit(node, compiler);
    case 'Arithmetic':
      return at(node.colno, arithmetic(node, compiler));
    case 'Concat':
      return at(node.colno, concatenation(node, compiler));
    case 'Compare':
      return at(node.colno, comparison(node, compiler));
    case 'InlineIf':
      return choice(node, compiler);
    case 'Capture':
      return capture(node, compiler);
    case 'Macro':
      return compileMacro(node, compiler);
  }
}

function constant(value: Scalar): Evaluate {
  return () => value;
}

function renderedConstant({ value, colno }: NodeOf<'Literal'>): Evaluate {
  if (typeof value !== 'string' || !holdsJinja(value)) return constant(value);
  return ({ page, origin }) => page.rendering.environment.render(new TemplateText(value, placeIn(origin, colno)), '');
}

function variable({ value: name, colno }: NodeOf<'Symbol'>): Evaluate {
  return (scope) => {
    const value = scope.find(name);
    if (value !== undefined) return noted(value, scope.origin, colno);
    const missing = new Undefined(`'${name}' is undefined`);
    missing.suggest = () => didYouMean(name, scope.page.rendering.environment.variableNames());
    return noted(missing, scope.origin, colno);
  };
}

function sequence(node: NodeOf<'Array' | 'Tuple'>, compiler: Compiler): Evaluate {
  const items = node.children.map(compiler.expression);
  if (node.typename === 'Tuple') return (scope) => tuple(items.map((item) => item(scope)));
  return (scope) => {
    const list = items.map((item) => item(scope));
    return scope.page.rendering.writable ? asLiteral(list) : list;
  };
}

function dictionary(node: NodeOf<'Dict'>, compiler: Compiler): Evaluate {
  const pairs = node.pairs.map(([key, value]) => [compiler.expression(key), compiler.expression(value)] as const);
  return (scope) => {
    const dict: Dict = new Map();
    for (const [key, value] of pairs) dictSet(dict, key(scope), value(scope));
    return scope.page.rendering.writable ? asLiteral(dict) : dict;
  };
}

function part(node: NodeOf<'Attribute' | 'Item' | 'Slice'>, compiler: Compiler): Evaluate {
  const target = compiler.expression(node.target);
  if (node.typename === 'Attribute')
    return (scope) => noted(dotted(target(scope), node.name), scope.origin, node.colno);
  if (node.typename === 'Item') {
    const key = compiler.expression(node.key);
    return (scope) => noted(subscripted(target(scope), key(scope)), scope.origin, node.colno);
  }
  const bounds = node.bounds.map((bound) => (bound ? compiler.expression(bound) : constant(null)));
  return (scope) => {
    const whole = target(scope);
    const values = bounds.map((bound) => bound(scope));
    return whole instanceof Undefined ? whole : sliceOf(whole, values);
  };
}

function unary(node: NodeOf<'Not' | 'Neg' | 'Pos'>, compiler: Compiler): Evaluate {
  const target = compiler.expression(node.target);
  if (node.typename === 'Not') return (scope) => !isTruthy(target(scope));
  const sign = node.typename === 'Neg' ? '-' : '+';
  return (scope) => applySign(sign, target(scope));
}

function shortCircuit(node: NodeOf<'Or' | 'And'>, compiler: Compiler): Evaluate {
  const [left, right] = [compiler.expression(node.left), compiler.expression(node.right)];
  const decisive = node.typename === 'Or';
  return (scope) => {
    const first = left(scope);
    return isTruthy(first) === decisive ? first : right(scope);
  };
}

function arithmetic(node: NodeOf<'Arithmetic'>, compiler: Compiler): Evaluate {
  const [left, right] = [compiler.expression(node.left), compiler.expression(node.right)];
  return (scope) => {
    const [a, b] = [left(scope), right(scope)];
    const result = operate(node.operator, a, b);
    // Joining two texts copies neither.
    if (node.operator !== '+' || typeof result !== 'string') counted(result);
    return isLiteral(a) && isLiteral(b) ? asLiteral(result) : result;
  };
}

function concatenation(node: NodeOf<'Concat'>, compiler: Compiler): Evaluate {
  const parts = node.children.map(compiler.expression);
  return (scope) => {
    let text = '';
    for (const next of parts) {
      text += toText(next(scope));
      checkTextLength(text.length);
    }
    return text;
  };
}

const COMPARISONS: Readonly<Record<Comparison, (left: Value, right: Value) => boolean>> = {
  '==': equals,
  '!=': (left, right) => !equals(left, right),
  '<': (left, right) => compare(left, right) < 0,
  '<=': (left, right) => compare(left, right, '<=') <= 0,
  '>': (left, right) => compare(left, right, '>') > 0,
  '>=': (left, right) => compare(left, right, '>=') >= 0,
  in: (left, right) => contains(right, left),
  'not in': (left, right) => !contains(right, left),
};

function comparison(node: NodeOf<'Compare'>, compiler: Compiler): Evaluate {
  const first = compiler.expression(node.first);
  const rest = node.rest.map(([operator, operand]) => [COMPARISONS[operator], compiler.expression(operand)] as const);
  return (scope) => {
    let left = first(scope);
    for (const [holds, operand] of rest) {
      const right = operand(scope);
      if (!holds(left, right)) return false;
      left = right;
    }
    return true;
  };
}

function choice(node: NodeOf<'InlineIf'>, compiler: Compiler): Evaluate {
  const [condition, ifTrue] = [compiler.expression(node.cond), compiler.expression(node.body)];
  const ifFalse = node.else_ ? compiler.expression(node.else_) : () => BLANK;
  return (scope) => (isTruthy(condition(scope)) ? ifTrue(scope) : ifFalse(scope));
}

function capture(node: NodeOf<'Capture'>, compiler: Compiler): Evaluate {
  const body = compiler.statement(node.body);
  return (scope) => scope.inner().capture(body);
}
