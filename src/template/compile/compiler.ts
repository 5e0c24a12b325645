import { placed } from '../runtime/origin.js';
import type { Evaluate, Execute, Scope } from '../runtime/scope.js';
import type { Expr, Statement } from '../syntax/tree.js';

/** Turns nodes into closures. Expressions and statements hold one another, so each half reaches the other here. */
export interface Compiler {
  expression(node: Expr): Evaluate;
  statement(node: Statement): Execute;
  /** Filled as the blocks are met. */
  readonly blocks: Map<string, Execute>;
  /** In a condition, a string constant that looks like a template is rendered: `when: "'{{ a }}' == 'b'"`. */
  readonly rendersConstants: boolean;
}

/** Gives the errors of `run` the place of the node at `offset`. */
export function at<Result>(offset: number, run: (scope: Scope) => Result): (scope: Scope) => Result {
  return (scope) => {
    try {
      return run(scope);
    } catch (error) {
      throw placed(error, scope.origin, offset);
    }
  };
}
