import { lineAndColumn, type Position, type SourceFile } from '../../errors/position.js';
import { allNodes, type NodeOf, type Statement } from '../../template/syntax/tree.js';

/** One way through an `if`, `elif` or `for` of a template. */
export interface Branch {
  /** Of its tag. */
  readonly position: Position;
  /** The condition is true, or the loop has an item. */
  readonly isTaken: boolean;
  readonly isLoop: boolean;
  /** The lines that it holds, without those of the branches inside it. */
  readonly lines: readonly number[];
}

/** An `if` has two branches, with an `else` or without. A loop has a second one only if it has an `else`. */
export function branchesOf(file: SourceFile, tree: Statement): Branch[] {
  return allNodes(tree)
    .filter((node) => node.typename === 'If' || node.typename === 'For')
    .sort((one, other) => one.colno - other.colno)
    .flatMap((node) => {
      const branch = (isTaken: boolean, body: Statement | null): Branch => ({
        position: { file, offset: node.colno },
        isTaken,
        isLoop: node.typename === 'For',
        lines: body ? linesOf(file, body) : [],
      });
      return [branch(true, node.body), ...(hasSecondBranch(node) ? [branch(false, node.else_)] : [])];
    });
}

/** Where an `elif` follows, its own two branches tell of the rest. */
function hasSecondBranch({ typename, else_ }: NodeOf<'If' | 'For'>): boolean {
  return typename === 'For' ? else_ !== null : else_?.typename !== 'If';
}

function linesOf(file: SourceFile, node: Statement): number[] {
  const lineAt = (offset: number): number => lineAndColumn({ file, offset }).line;
  if (node.typename === 'NodeList') return node.children.flatMap((child) => linesOf(file, child));
  if (node.typename !== 'Output') return [lineAt(node.colno)];
  return node.children.flatMap((child) => {
    if (child.typename !== 'TemplateData') return [lineAt(child.colno)];
    // Trimming may have taken white space from the start of the text.
    const start = Math.max(child.colno, file.text.indexOf(child.value, child.colno));
    return Array.from(child.value.matchAll(/\S.*/g), ({ index }) => lineAt(start + index));
  });
}
