import { PLUGINS, type PluginKind } from '../runtime/plugins.js';
import { treeOf, type SourceForm } from '../syntax/parse.js';
import { allNodes, childrenOf, type AnyNode, type Expr } from '../syntax/tree.js';

export interface PluginUse {
  readonly kind: PluginKind;
  readonly name: string;
  /** It stands behind no branch, so rendering the text is sure to reach it. */
  readonly certain: boolean;
  /** Where it stands in the text, whose line ends count as one character each. */
  readonly offset: number;
}

const TEMPLATE_LOOKUP = /^(ansible\.(builtin|legacy)\.)?template$/;

/** The filters that call another plugin: its kind, and which argument names it. */
const CALLERS = new Map<string, readonly [PluginKind, number]>([
  ['map', ['filter', 0]],
  ['select', ['test', 0]],
  ['reject', ['test', 0]],
  ['selectattr', ['test', 1]],
  ['rejectattr', ['test', 1]],
]);

/** The filters, tests and lookups that a text uses and that are not native, without running it. */
export function missingPlugins(source: string, form: SourceForm): PluginUse[] {
  const tree = treeOf(source, form);
  return tree ? pluginsNotNative(tree) : [];
}

export function pluginsNotNative(tree: AnyNode): PluginUse[] {
  const missing = new Map<string, PluginUse>();
  const waiting: [AnyNode, boolean][] = [[tree, true]];
  for (const [node, certain] of waiting) {
    for (const use of usesAt(node, certain)) {
      const key = `${use.kind} ${use.name}`;
      if (!PLUGINS[use.kind].find(use.name) && !missing.get(key)?.certain) missing.set(key, use);
    }
    for (const child of childrenOf(node)) waiting.push([child, certain && isAlwaysReached(child, node)]);
  }
  return [...missing.values()];
}

/** The template files whose names a template spells out: what it includes, imports, extends or looks up. */
export function filesNamedIn(tree: AnyNode): string[] {
  return allNodes(tree).flatMap((node) => {
    const isLookup = node.typename === 'Call' && usesAt(node, false).some(({ name }) => TEMPLATE_LOOKUP.test(name));
    const names = isLookup ? node.args.positional.slice(1) : 'template' in node ? [node.template] : [];
    return names.flatMap((name) => (name.typename === 'Literal' && typeof name.value === 'string' ? name.value : []));
  });
}

function usesAt(node: AnyNode, certain: boolean): PluginUse[] {
  if (node.typename === 'Test') return [{ kind: 'test', name: node.name, certain, offset: node.colno }];
  if (node.typename === 'Filter') {
    const caller = CALLERS.get(node.name);
    // With no items to call it on, the named plugin is never looked for.
    const named = caller ? namedBy(node.args.positional[caller[1]], caller[0], false) : [];
    return [{ kind: 'filter', name: node.name, certain, offset: node.colno }, ...named];
  }
  if (node.typename !== 'Call' || node.target.typename !== 'Symbol') return [];
  return ['lookup', 'query', 'q'].includes(node.target.value)
    ? namedBy(node.args.positional[0], 'lookup', certain)
    : [];
}

function namedBy(argument: Expr | undefined, kind: PluginKind, certain: boolean): PluginUse[] {
  if (argument?.typename !== 'Literal' || typeof argument.value !== 'string') return [];
  return [{ kind, name: argument.value, certain, offset: argument.colno }];
}

function isAlwaysReached(child: AnyNode, parent: AnyNode): boolean {
  if (parent.typename === 'If' || parent.typename === 'InlineIf') return child === parent.cond;
  if (parent.typename === 'Or' || parent.typename === 'And') return child === parent.left;
  if (parent.typename === 'For') return child === parent.items;
  return parent.typename !== 'Macro' && parent.typename !== 'Block';
}
