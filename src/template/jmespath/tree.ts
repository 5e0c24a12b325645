import { createRequire } from 'node:module';
import { UserError } from '../../errors/user-error.js';

export type Relation = 'EQ' | 'NE' | 'GT' | 'GTE' | 'LT' | 'LTE';

/** The tree that the `jmespath` package parses. Its own evaluator is not used: it knows no integers, and sorts numbers as text. */
export type Query =
  | { readonly type: 'Identity' | 'Current' }
  | { readonly type: 'Field'; readonly name: string }
  | { readonly type: 'Index'; readonly value: number }
  | { readonly type: 'Literal'; readonly value: unknown }
  | { readonly type: 'Slice'; readonly children: readonly [number | null, number | null, number | null] }
  | { readonly type: 'Flatten' | 'NotExpression' | 'ExpressionReference'; readonly children: readonly [Query] }
  | {
      readonly type:
        | 'Subexpression'
        | 'IndexExpression'
        | 'Pipe'
        | 'Projection'
        | 'ValueProjection'
        | 'OrExpression'
        | 'AndExpression';
      readonly children: readonly [Query, Query];
    }
  | { readonly type: 'FilterProjection'; readonly children: readonly [source: Query, each: Query, condition: Query] }
  | { readonly type: 'Comparator'; readonly name: Relation; readonly children: readonly [Query, Query] }
  | { readonly type: 'MultiSelectList'; readonly children: readonly Query[] }
  | { readonly type: 'MultiSelectHash'; readonly children: readonly { readonly name: string; readonly value: Query }[] }
  | { readonly type: 'Function'; readonly name: string; readonly children: readonly Query[] };

export function parseQuery(source: string): Query {
  const parser: { compile(source: string): Query } = createRequire(import.meta.url)('jmespath');
  try {
    const query = parser.compile(source);
    // Where a query ends too soon, the parser leaves a hole in the tree.
    JSON.stringify(query, (_, node: unknown) => {
      if (node === undefined) throw new SyntaxError('a part is missing');
      return node;
    });
    return query;
  } catch (cause) {
    throw new UserError(`'${source}' is not valid JMESPath: ${cause instanceof Error ? cause.message : ''}`, { cause });
  }
}
