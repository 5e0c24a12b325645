import { childrenOf, widthOf, type PatternNode, type Repeat } from './tree.js';

/** Beyond this many nodes V8 may refuse a pattern as too large, and only once it runs. */
const MAX_NODES = 20_000;

/** The pattern for JavaScript's engine, or `undefined` if that engine could give another answer than Python's. */
export function translatePattern(root: PatternNode): { source: string; flags: string } | undefined {
  const nodes = descendants(root);
  const cases = new Set(nodes.flatMap((node) => (node.kind === 'character' ? (node.ignoreCase ?? []) : [])));
  if (cases.size > 1 || nodes.length > MAX_NODES || nodes.some(differsInJavaScript)) return undefined;
  return { source: sourceOf(root), flags: cases.has(true) ? 'iu' : 'u' };
}

function differsInJavaScript(node: PatternNode): boolean {
  switch (node.kind) {
    // JavaScript lacks the first two, and lets a reference to a group that took no part match.
    case 'atomic':
    case 'conditional':
    case 'reference':
      return true;
    // It matches a look-behind from right to left.
    case 'look':
      return node.behind && hasCapture(node.body);
    // It refuses a round that matches nothing, and forgets the groups of the round before.
    case 'repeat':
      return node.max > 1 && (widthOf(node.body)[0] === 0 || hasOptionalCapture(node.body));
    default:
      return false;
  }
}

function descendants(node: PatternNode): PatternNode[] {
  return [node, ...childrenOf(node).flatMap(descendants)];
}

function hasCapture(node: PatternNode): boolean {
  return node.kind === 'capture' || childrenOf(node).some(hasCapture);
}

function hasOptionalCapture(node: PatternNode): boolean {
  const optional = node.kind === 'choice' || (node.kind === 'repeat' && node.min === 0);
  return optional ? hasCapture(node) : childrenOf(node).some(hasOptionalCapture);
}

function sourceOf(node: PatternNode): string {
  if ('source' in node) return node.source;
  if (node.kind === 'repeat') return repeatSource(node);
  const parts = childrenOf(node).map(sourceOf);
  if (node.kind === 'look') return `(?${node.behind ? '<' : ''}${node.negated ? '!' : '='}${parts.join('')})`;
  if (node.kind === 'capture') return `(${parts.join('')})`;
  return node.kind === 'choice' ? `(?:${parts.join('|')})` : parts.join('');
}

function repeatSource({ min, max, lazy, body }: Repeat): string {
  const source = sourceOf(body);
  // Unlike `?`, a choice accepts a body that matches nothing, as in `(.*)?`.
  if (min === 0 && max === 1) return lazy ? `(?:|${source})` : `(?:${source}|)`;
  return `(?:${source}){${min},${max === Infinity ? '' : max}}${lazy ? '?' : ''}`;
}
