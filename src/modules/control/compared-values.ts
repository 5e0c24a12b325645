import { withoutEffects } from '../../effects/evaluation.js';
import { attempt } from '../../errors/attempt.js';
import { UserError } from '../../errors/user-error.js';
import type { Templater } from '../../template/contract.js';
import { parseExpression } from '../../template/syntax/parse.js';
import { allNodes, type ArgumentList, type Expr } from '../../template/syntax/tree.js';
import { repr } from '../../values/print.js';
import { UndefinedError } from '../../values/undefined.js';
import { isDict, type Value } from '../../values/value.js';

const LONGEST_SHOWN = 200;

/** One line for each side of each comparison or test in a condition, but for constants. No lookup is run again. */
export function comparedValues(condition: string, templater: Templater): string[] {
  const tree = attempt(() => parseExpression(condition.trim().replace(/^\{\{(.*)\}\}$/s, '$1')));
  if (tree instanceof UserError) return [];
  const lines = operandsOf(tree).flatMap((operand) => {
    const source = allNodes(operand).some(({ typename }) => typename === 'Symbol') && attempt(() => sourceOf(operand));
    if (typeof source !== 'string') return [];
    const value = attempt(() => withoutEffects(() => templater.evaluate({ source })));
    if (value instanceof UserError) return value instanceof UndefinedError ? [`${source} is undefined`] : [];
    return [
      `${source} is ${maySecretShow(operand, value, templater) ? 'hidden, since it may be a secret' : shown(value)}`,
    ];
  });
  return [...new Set(lines)];
}

function operandsOf(node: Expr): Expr[] {
  if (node.typename === 'And' || node.typename === 'Or') return [node.left, node.right].flatMap(operandsOf);
  if (node.typename === 'Not') return operandsOf(node.target);
  if (node.typename === 'Compare') return [node.first, ...node.rest.map(([, operand]) => operand)];
  if (node.typename === 'Test') return [node.target, ...node.args.positional];
  return node.typename === 'Filter' && node.name === 'bool' ? [node.target] : [node];
}

/** Ansible shows none of these values, so a doubt hides one. A count or a truth gives no secret away. */
function maySecretShow(operand: Expr, value: Value, { variables }: Templater): boolean {
  const isCount = operand.typename === 'Filter' && ['length', 'count'].includes(operand.name);
  if (isCount || typeof value === 'boolean' || value === null || value === '') return false;
  // `hostvars.db.password` and `vars['password']` name a variable too.
  const words = allNodes(operand).flatMap((node) => {
    if (node.typename === 'Attribute') return [node.name];
    return (node.typename === 'Symbol' || node.typename === 'Literal') && typeof node.value === 'string'
      ? [node.value]
      : [];
  });
  return [...words, ...keysIn(value)].some((word) => variables.isSecret?.(word) ?? true);
}

function keysIn(value: Value): string[] {
  if (Array.isArray(value)) return value.flatMap(keysIn);
  return isDict(value) ? [...value].flatMap(([key, item]) => [String(key), ...keysIn(item)]) : [];
}

/** Whole or not at all, since part of a secret would not be masked. */
function shown(value: Value): string {
  const text = repr(value);
  if (text.length <= LONGEST_SHOWN) return text;
  if (Array.isArray(value)) return `a list of ${value.length} items`;
  return isDict(value) ? `a dict of ${value.size} keys` : `text of ${String(value).length} characters`;
}

/** The tree keeps no text, so it is written anew. */
function sourceOf(node: Expr): string {
  switch (node.typename) {
    case 'Literal':
      return repr(node.value);
    case 'Symbol':
      return node.value;
    case 'Array':
    case 'Tuple':
      return `[${node.children.map(sourceOf).join(', ')}]`;
    case 'Attribute':
      return `${enclosed(node.target)}.${node.name}`;
    case 'Item':
      return `${enclosed(node.target)}[${sourceOf(node.key)}]`;
    case 'Slice':
      return `${enclosed(node.target)}[${node.bounds
        .map((bound) => (bound ? sourceOf(bound) : ''))
        .join(':')
        .replace(/(:.*):$/, '$1')}]`;
    case 'Call':
      return `${enclosed(node.target)}${argumentsOf(node.args) || '()'}`;
    case 'Filter':
      return `${node.target.typename === 'Filter' ? sourceOf(node.target) : enclosed(node.target)} | ${node.name}${argumentsOf(node.args)}`;
    case 'Neg':
      return `-${enclosed(node.target)}`;
    case 'Arithmetic':
      return `${enclosed(node.left)} ${node.operator} ${enclosed(node.right)}`;
    case 'Concat':
      return node.children.map(enclosed).join(' ~ ');
    case 'Dict':
      return `{${node.pairs.map((pair) => pair.map(sourceOf).join(': ')).join(', ')}}`;
    default:
      throw new UserError('this part of a condition is not shown');
  }
}

function enclosed(node: Expr): string {
  return ['Filter', 'Neg', 'Arithmetic', 'Concat'].includes(node.typename) ? `(${sourceOf(node)})` : sourceOf(node);
}

function argumentsOf({ positional, named, spread, spreadNamed }: ArgumentList): string {
  const parts = [
    ...positional.map(sourceOf),
    ...(spread ? [`*${enclosed(spread)}`] : []),
    ...named.map(([name, value]) => `${name}=${sourceOf(value)}`),
    ...(spreadNamed ? [`**${enclosed(spreadNamed)}`] : []),
  ];
  return parts.length === 0 ? '' : `(${parts.join(', ')})`;
}
