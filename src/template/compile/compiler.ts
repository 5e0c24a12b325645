import { placed } from '../runtime/origin.js';
import type { Evaluate, Execute, Frame } from '../runtime/frame.js';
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
export function at<Result>(offset: number, run: (frame: Frame) => Result): (frame: Frame) => Result {
  return (frame) => {
    try {
      return run(frame);
    } catch (error) {
      throw placed(error, frame.origin, offset);
    }
  };
}
