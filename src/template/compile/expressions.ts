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
import { noteNewText } from '../runtime/marks.js';
import { dottedWith, subscripted } from '../runtime/member.js';
import { noted, placeIn } from '../runtime/origin.js';
import { asLiteral, isLiteral } from '../runtime/passing.js';
import type { Evaluate, Frame } from '../runtime/frame.js';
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
  return (frame) => {
    const value = frame.find(name);
    if (value !== undefined) return noted(value, frame.origin, colno);
    const missing = new Undefined(`'${name}' is undefined`);
    missing.sought = { key: name };
    missing.suggest = () => didYouMean(name, frame.page.rendering.environment.variableNames());
    return noted(missing, frame.origin, colno);
  };
}

function sequence(node: NodeOf<'Array' | 'Tuple'>, compiler: Compiler): Evaluate {
  const items = node.children.map(compiler.expression);
  if (node.typename === 'Tuple') return (frame) => tuple(items.map((item) => item(frame)));
  return (frame) => {
    const list = items.map((item) => item(frame));
    return frame.page.rendering.copiesLiterals ? asLiteral(list) : list;
  };
}

function dictionary(node: NodeOf<'Dict'>, compiler: Compiler): Evaluate {
  const pairs = node.pairs.map(([key, value]) => [compiler.expression(key), compiler.expression(value)] as const);
  return (frame) => {
    const dict: Dict = new Map();
    for (const [key, value] of pairs) dictSet(dict, key(frame), value(frame));
    return frame.page.rendering.copiesLiterals ? asLiteral(dict) : dict;
  };
}

function part(node: NodeOf<'Attribute' | 'Item' | 'Slice'>, compiler: Compiler): Evaluate {
  const target = compiler.expression(node.target);
  if (node.typename === 'Attribute') {
    const attributeOf = dottedWith(node.name);
    return (frame) => noted(attributeOf(target(frame)), frame.origin, node.colno);
  }
  if (node.typename === 'Item') {
    const key = compiler.expression(node.key);
    return (frame) => noted(subscripted(target(frame), key(frame)), frame.origin, node.colno);
  }
  const bounds = node.bounds.map((bound) => (bound ? compiler.expression(bound) : constant(null)));
  return (frame) => {
    const whole = target(frame);
    const values = bounds.map((bound) => bound(frame));
    return whole instanceof Undefined ? whole : sliceOf(whole, values);
  };
}

function unary(node: NodeOf<'Not' | 'Neg' | 'Pos'>, compiler: Compiler): Evaluate {
  const target = compiler.expression(node.target);
  if (node.typename === 'Not') return (frame) => !isTruthy(target(frame));
  const sign = node.typename === 'Neg' ? '-' : '+';
  return (frame) => applySign(sign, target(frame));
}

function shortCircuit(node: NodeOf<'Or' | 'And'>, compiler: Compiler): Evaluate {
  const [left, right] = [compiler.expression(node.left), compiler.expression(node.right)];
  const decisive = node.typename === 'Or';
  return (frame) => {
    const first = left(frame);
    return isTruthy(first) === decisive ? first : right(frame);
  };
}

function arithmetic(node: NodeOf<'Arithmetic'>, compiler: Compiler): Evaluate {
  const [left, right] = [compiler.expression(node.left), compiler.expression(node.right)];
  return (frame) => {
    const [a, b] = [left(frame), right(frame)];
    const result = operate(node.operator, a, node.operator === '%' ? printable(b, frame) : b);
    // Joining two texts copies neither.
    if (node.operator !== '+' || typeof result !== 'string') counted(result);
    noteNewText(result);
    return isLiteral(a) && isLiteral(b) ? asLiteral(result) : result;
  };
}

function concatenation(node: NodeOf<'Concat'>, compiler: Compiler): Evaluate {
  const parts = node.children.map(compiler.expression);
  return (frame) => {
    let text = '';
    for (const next of parts) {
      text += toText(printable(next(frame), frame));
      checkTextLength(text.length);
    }
    noteNewText(text);
    return text;
  };
}

function printable(value: Value, { page }: Frame): Value {
  const { environment } = page.rendering;
  return typeof value === 'object' ? environment.rules.printable(value, environment) : value;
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
  return (frame) => {
    let left = first(frame);
    for (const [holds, operand] of rest) {
      const right = operand(frame);
      if (!holds(left, right)) return false;
      left = right;
    }
    return true;
  };
}

function choice(node: NodeOf<'InlineIf'>, compiler: Compiler): Evaluate {
  const [condition, ifTrue] = [compiler.expression(node.cond), compiler.expression(node.body)];
  const ifFalse = node.else_ ? compiler.expression(node.else_) : () => BLANK;
  return (frame) => (isTruthy(condition(frame)) ? ifTrue(frame) : ifFalse(frame));
}

function capture(node: NodeOf<'Capture'>, compiler: Compiler): Evaluate {
  const body = compiler.statement(node.body);
  return (frame) => frame.inner().capture(body);
}
