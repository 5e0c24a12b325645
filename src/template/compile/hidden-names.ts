// Jinja gives a name to a scope for the whole of it. If a scope sets a name before it reads it, the loops and macros
// inside that scope no longer see the variable of that name, even before the `set` is reached.
import { allNodes, childrenOf, namesIn, type AnyNode, type Statement } from '../syntax/tree.js';

export interface ScopeNames {
  /** They start out undefined in the scope, and an inner scope reads them. */
  readonly hidden: readonly string[];
  /** The scope reads them, and no scope around it mentions them. The outermost has none. */
  readonly fresh: readonly string[];
}

/** By the body of each scope that has any. */
export function scopeNames(root: Statement): Map<Statement, ScopeNames> {
  const scopes = new Map<Statement, ScopeNames>();
  const waiting = [{ body: root, outer: new Set<string>() }];
  for (const { body, outer } of waiting) {
    const level: Level = { mentioned: new Set(), setFirst: [], inner: [] };
    scan(body, level, false);
    const own = level.setFirst.filter((name) => !outer.has(name));
    const readInside = new Set(
      own.length > 0 ? level.inner.flatMap((inner) => (inner.isBlock ? [] : namesRead(inner.body))) : [],
    );
    const hidden = own.filter((name) => readInside.has(name));
    const fresh = body === root ? [] : [...level.mentioned].filter((name) => !outer.has(name) && !own.includes(name));
    if (hidden.length + fresh.length > 0) scopes.set(body, { hidden, fresh });
    for (const inner of level.inner) {
      const known = inner.isBlock ? [] : [...outer, ...level.mentioned];
      waiting.push({ body: inner.body, outer: new Set([...known, ...inner.bound]) });
    }
  }
  return scopes;
}

interface Level {
  readonly mentioned: Set<string>;
  readonly setFirst: string[];
  readonly inner: { readonly body: Statement; readonly bound: readonly string[]; readonly isBlock?: boolean }[];
}

function scan(node: AnyNode, level: Level, inBranch: boolean): void {
  const visit = (child: AnyNode): void => scan(child, level, inBranch || node.typename === 'If');
  const set = (name: string): void => {
    if (!inBranch && !level.mentioned.has(name)) level.setFirst.push(name);
    level.mentioned.add(name);
  };
  switch (node.typename) {
    case 'Symbol':
      level.mentioned.add(node.value);
      break;
    case 'Field':
      level.mentioned.add(node.namespace);
      break;
    case 'Name':
      set(node.name);
      break;
    case 'Set':
      visit(node.value);
      visit(node.target);
      break;
    case 'For':
      visit(node.items);
      level.inner.push({ body: node.body, bound: [...namesIn(node.target), 'loop'] });
      if (node.cond) level.inner.push({ body: { typename: 'Output', colno: 0, children: [node.cond] }, bound: [] });
      if (node.else_) level.inner.push({ body: node.else_, bound: [] });
      break;
    case 'With':
      for (const [, value] of node.bindings) visit(value);
      level.inner.push({ body: node.body, bound: node.bindings.flatMap(([target]) => namesIn(target)) });
      break;
    case 'Macro':
      level.inner.push({ body: node.body, bound: node.parameters.map(({ name }) => name) });
      break;
    case 'Capture':
    case 'Block':
      level.inner.push({ body: node.body, bound: [], isBlock: node.typename === 'Block' });
      break;
    default:
      childrenOf(node).forEach(visit);
  }
}

function namesRead(body: Statement): string[] {
  return allNodes(body).flatMap((node) => (node.typename === 'Symbol' ? [node.value] : []));
}
