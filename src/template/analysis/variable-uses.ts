import { holdsJinja } from '../../values/raw-value.js';
import { treeOf, type SourceForm } from '../syntax/parse.js';
import { childrenOf, namesIn, type AnyNode } from '../syntax/tree.js';

/** The top-level names that a text may read, without those that it has surely set itself by then. */
export function variableUses(source: string, form: SourceForm): ReadonlySet<string> {
  const uses = new Set<string>();
  const tree = treeOf(source, form);
  if (tree) collect(tree, new Set(), uses);
  return uses;
}

function collect(node: AnyNode, bound: Set<string>, uses: Set<string>): void {
  /** What is set inside a branch or an inner scope cannot be counted on after it. */
  const inside = (parts: readonly (AnyNode | null)[], names: readonly string[] = []): void => {
    for (const part of parts) if (part) collect(part, new Set([...bound, ...names]), uses);
  };
  switch (node.typename) {
    case 'Symbol':
      if (!bound.has(node.value)) uses.add(node.value);
      return;
    case 'Literal':
      // Conditions and lookups render such a constant.
      if (typeof node.value !== 'string' || !holdsJinja(node.value)) return;
      for (const name of variableUses(node.value, 'template')) uses.add(name);
      return;
    case 'For':
      inside([node.items, node.else_]);
      return inside([node.cond, node.body], [...namesIn(node.target), 'loop']);
    case 'With':
      inside(node.bindings.map(([, value]) => value));
      return inside(
        [node.body],
        node.bindings.flatMap(([target]) => namesIn(target)),
      );
    case 'Macro':
      return inside(childrenOf(node), [
        node.name,
        'varargs',
        'kwargs',
        'caller',
        ...node.parameters.map(({ name }) => name),
      ]);
    case 'If':
    case 'Block':
    case 'Capture':
      return inside(childrenOf(node));
    default:
      for (const child of childrenOf(node)) collect(child, bound, uses);
      for (const name of namesSetBy(node)) bound.add(name);
  }
}

function namesSetBy(node: AnyNode): string[] {
  if (node.typename === 'Set') return namesIn(node.target);
  if (node.typename === 'Import') return [node.alias];
  return node.typename === 'FromImport' ? node.names.map(([, alias]) => alias) : [];
}
