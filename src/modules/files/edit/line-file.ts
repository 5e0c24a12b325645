import { UTF8 } from '../../../values/encoding.js';
import { splitAfterLineEnds, withPlainLineEnds } from './lines.js';

export interface Line {
  /** With its end, as it is in the file. */
  readonly text: string;
  /** The same as Python reads it, and as patterns see it. */
  readonly seen: string;
  readonly block: number;
  readonly index: number;
}

const BLOCK_BYTES = 32 * 1024;

/** The lines of a file in UTF-8. Only a block of them is text at any time, so a large file takes little more than its size. */
export class LineFile implements Iterable<Line> {
  private readonly blocks: Buffer[] = [];

  constructor(bytes: Buffer) {
    for (let start = 0; start < bytes.length;) {
      const end = bytes.indexOf('\n', start + BLOCK_BYTES) + 1 || bytes.length;
      this.blocks.push(bytes.subarray(start, end));
      start = end;
    }
  }

  *[Symbol.iterator](): Generator<Line> {
    for (const [block, bytes] of this.blocks.entries()) {
      let index = 0;
      for (const text of linesOf(bytes)) yield { text, seen: withPlainLineEnds(text), block, index: index++ };
    }
  }

  /** The file's blocks, with `text` in the place of one line. */
  with({ block, index }: Line, text: string): Buffer[] {
    return this.blocks.map((bytes, at) => (at === block ? bytesOf(linesOf(bytes).with(index, text)) : bytes));
  }

  /** The file without the lines that pass the test, and how many those are. */
  without(test: (seen: string) => boolean): { readonly blocks: Buffer[]; readonly removed: number } {
    let removed = 0;
    const blocks = this.blocks.map((bytes) => {
      const all = linesOf(bytes);
      const kept = all.filter((text) => !test(withPlainLineEnds(text)));
      removed += all.length - kept.length;
      return kept.length === all.length ? bytes : bytesOf(kept);
    });
    return { blocks, removed };
  }
}

function linesOf(bytes: Buffer): string[] {
  return splitAfterLineEnds(UTF8.decode(bytes));
}

function bytesOf(lines: readonly string[]): Buffer {
  return UTF8.encode(lines.join(''));
}
