// The tree that the parser gives. Some nodes are made by nunjucks' methods, and so all follow its field names.
import type { Operator, Scalar } from '../../values/value.js';

/** `colno` is the node's offset in the template. */
type Node<Name extends string, Fields> = Readonly<{ typename: Name; colno: number } & Fields>;

export type Comparison = '==' | '!=' | '<' | '<=' | '>' | '>=' | 'in' | 'not in';

export type Expr =
  | Node<'Literal', { value: Scalar }>
  | Node<'TemplateData', { value: string }>
  | Node<'Symbol', { value: string }>
  | Node<'Array', { children: readonly Expr[] }>
  | Node<'Tuple', { children: readonly Expr[] }>
  | Node<'Dict', { pairs: readonly (readonly [Expr, Expr])[] }>
  | Node<'Attribute', { target: Expr; name: string }>
  | Node<'Item', { target: Expr; key: Expr }>
  | Node<'Slice', { target: Expr; bounds: readonly (Expr | null)[] }>
  | Node<'Call', { target: Expr; args: ArgumentList }>
  | Node<'Filter', { target: Expr; name: string; args: ArgumentList }>
  | Node<'Test', { target: Expr; name: string; args: ArgumentList }>
  | Node<'Not', { target: Expr }>
  | Node<'Neg', { target: Expr }>
  | Node<'Pos', { target: Expr }>
  | Node<'Or', { left: Expr; right: Expr }>
  | Node<'And', { left: Expr; right: Expr }>
  | Node<'Arithmetic', { operator: Operator; left: Expr; right: Expr }>
  | Node<'Concat', { children: readonly Expr[] }>
  | Node<'Compare', { first: Expr; rest: readonly (readonly [Comparison, Expr])[] }>
  | Node<'InlineIf', { cond: Expr; body: Expr; else_: Expr | null }>
  | Node<'Capture', { body: Statement }>
  | Node<'Macro', { name: string; parameters: readonly Parameter[]; body: Statement }>;

export type Statement =
  | Node<'NodeList', { children: readonly Statement[] }>
  | Node<'Output', { children: readonly Expr[] }>
  | Node<'If', { cond: Expr; body: Statement; else_: Statement | null }>
  | Node<
      'For',
      { target: Target; items: Expr; cond: Expr | null; recursive: boolean; body: Statement; else_: Statement | null }
    >
  | Node<'Set', { target: Target; value: Expr }>
  | Node<'Do', { value: Expr }>
  | Node<'Jump', { kind: 'break' | 'continue' }>
  | Node<'With', { bindings: readonly (readonly [Target, Expr])[]; body: Statement }>
  | Node<'Block', { name: string; scoped: boolean; required: boolean; body: Statement }>
  | Node<'Extends', { template: Expr }>
  | Node<'Include', { template: Expr; ignoreMissing: boolean; withContext: boolean }>
  | Node<'Import', { template: Expr; alias: string; withContext: boolean }>
  | Node<'FromImport', { template: Expr; names: readonly (readonly [string, string])[]; withContext: boolean }>;

/** What `for`, `set` and `with` assign to. */
export type Target =
  | Node<'Name', { name: string }>
  | Node<'Field', { namespace: string; name: string }>
  | Node<'Unpack', { targets: readonly Target[] }>;

export interface ArgumentList {
  readonly positional: readonly Expr[];
  readonly named: readonly (readonly [string, Expr])[];
  /** `*items` */
  readonly spread?: Expr | undefined;
  /** `**entries` */
  readonly spreadNamed?: Expr | undefined;
}

export interface Parameter {
  readonly name: string;
  readonly fallback: Expr | null;
}

export type AnyNode = Expr | Statement | Target;
export type NodeOf<Name extends AnyNode['typename']> = Extract<AnyNode, { typename: Name }>;

/** The nodes right below `node`. */
export function childrenOf(node: AnyNode): AnyNode[] {
  return nodesAmong(node, []);
}

/** `root` and every node below it. */
export function allNodes(root: AnyNode): AnyNode[] {
  const found = [root];
  for (const node of found) for (const child of childrenOf(node)) found.push(child);
  return found;
}

export function namesIn(target: Target): string[] {
  return allNodes(target).flatMap((node) => (node.typename === 'Name' ? [node.name] : []));
}

function nodesAmong(fields: object, found: AnyNode[]): AnyNode[] {
  const values: unknown[] = Object.values(fields);
  for (const field of values) {
    if (typeof field !== 'object' || field === null) continue;
    if (isNode(field)) found.push(field);
    else nodesAmong(field, found);
  }
  return found;
}

function isNode(field: object): field is AnyNode {
  return 'typename' in field;
}
