/** A parsed Python pattern. Flags are already applied, so each node stands on its own. */
export type PatternNode =
  | Atom
  | { readonly kind: 'sequence'; readonly items: readonly PatternNode[] }
  | { readonly kind: 'choice'; readonly items: readonly PatternNode[] }
  | { readonly kind: 'capture'; readonly index: number; readonly body: PatternNode }
  | { readonly kind: 'atomic'; readonly body: PatternNode }
  | { readonly kind: 'reference'; readonly index: number; readonly ignoreCase: boolean; readonly width: Width }
  | { readonly kind: 'conditional'; readonly index: number; readonly yes: PatternNode; readonly no: PatternNode }
  | Look
  | Repeat;

/** One character or one anchor, as JavaScript source for the `u` flag. */
export interface Atom {
  readonly kind: 'character' | 'anchor';
  readonly source: string;
  /** Left out where case makes no difference. */
  readonly ignoreCase?: boolean;
}

export interface Look {
  readonly kind: 'look';
  readonly behind: boolean;
  readonly negated: boolean;
  readonly body: PatternNode;
}

export interface Repeat {
  readonly kind: 'repeat';
  readonly min: number;
  readonly max: number;
  readonly lazy: boolean;
  readonly body: PatternNode;
}

export interface ParsedPattern {
  readonly root: PatternNode;
  readonly groupCount: number;
  readonly groupNames: ReadonlyMap<string, number>;
}

/** Where a match starts, and the text of each group; the first is the whole match. */
export interface RawMatch {
  readonly start: number;
  readonly groups: readonly (string | undefined)[];
}

/** The fewest and the most characters that a node can match. */
export type Width = readonly [min: number, max: number];

export function widthOf(node: PatternNode): Width {
  switch (node.kind) {
    case 'character':
      return [1, 1];
    case 'anchor':
    case 'look':
      return [0, 0];
    case 'reference':
      return node.width;
    case 'capture':
    case 'atomic':
      return widthOf(node.body);
    case 'sequence':
      return node.items.map(widthOf).reduce((a, b) => [a[0] + b[0], a[1] + b[1]], [0, 0]);
    case 'choice':
    case 'conditional':
      return childrenOf(node)
        .map(widthOf)
        .reduce((a, b) => [Math.min(a[0], b[0]), Math.max(a[1], b[1])]);
    case 'repeat': {
      const [min, max] = widthOf(node.body);
      return [min * node.min, max === 0 || node.max === 0 ? 0 : max * node.max];
    }
  }
}

export function childrenOf(node: PatternNode): readonly PatternNode[] {
  if ('items' in node) return node.items;
  if ('body' in node) return [node.body];
  return node.kind === 'conditional' ? [node.yes, node.no] : [];
}
