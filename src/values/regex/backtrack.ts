import { UserError } from '../../errors/user-error.js';
import {
  widthOf,
  type Atom,
  type Look,
  type ParsedPattern,
  type PatternNode,
  type RawMatch,
  type Repeat,
} from './tree.js';

/** Says whether the rest of the pattern matches from an offset. */
type Rest = (offset: number) => boolean;

const expressionsByAtom = new WeakMap<Atom, RegExp>();

/** Matches at `start` by Python's rules, for what JavaScript's engine cannot do. `accepts` judges the match's end. */
export function backtrack(pattern: ParsedPattern, text: string, start: number, accepts: Rest): RawMatch | undefined {
  const walk = new Walk(text, pattern.groupCount);
  const whole: PatternNode = { kind: 'capture', index: 0, body: pattern.root };
  try {
    return walk.match(whole, start, accepts) ? { start, groups: walk.groups } : undefined;
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    throw new UserError('a group of the regular expression repeats too often on this text', { cause: error });
  }
}

class Walk {
  groups: (string | undefined)[];

  constructor(
    private readonly text: string,
    groupCount: number,
  ) {
    this.groups = Array.from({ length: groupCount + 1 });
  }

  match(node: PatternNode, at: number, rest: Rest): boolean {
    switch (node.kind) {
      case 'character':
      case 'anchor': {
        const end = this.endOfAtom(node, at);
        return end !== undefined && rest(end);
      }
      case 'sequence':
        return this.sequence(node.items, 0, at, rest);
      case 'choice':
        return node.items.some((item) => this.match(item, at, rest));
      case 'capture':
        return this.match(node.body, at, (end) => this.capture(node.index, at, end, rest));
      case 'conditional':
        return this.match(this.groups[node.index] === undefined ? node.no : node.yes, at, rest);
      case 'reference':
        return this.reference(this.groups[node.index], node.ignoreCase, at, rest);
      case 'atomic':
        return this.undoingGroups(() => {
          const end = this.firstEnd(node.body, at);
          return end !== undefined && rest(end);
        });
      case 'look':
        return this.undoingGroups(() => this.look(node, at) && rest(at));
      case 'repeat':
        return node.body.kind === 'character'
          ? this.run(node, node.body, at, rest)
          : this.repeat(node, 0, -1, at, rest);
    }
  }

  private endOfAtom(atom: Atom, at: number): number | undefined {
    let expression = expressionsByAtom.get(atom);
    if (!expression) {
      expression = new RegExp(atom.source, atom.ignoreCase ? 'iuy' : 'uy');
      expressionsByAtom.set(atom, expression);
    }
    expression.lastIndex = at;
    return expression.test(this.text) ? expression.lastIndex : undefined;
  }

  private sequence(items: readonly PatternNode[], index: number, at: number, rest: Rest): boolean {
    const item = items[index];
    if (item === undefined) return rest(at);
    return this.match(
      item,
      at,
      index + 1 === items.length ? rest : (end) => this.sequence(items, index + 1, end, rest),
    );
  }

  private capture(index: number, start: number, end: number, rest: Rest): boolean {
    const before = this.groups[index];
    this.groups[index] = this.text.slice(start, end);
    if (rest(end)) return true;
    this.groups[index] = before;
    return false;
  }

  private reference(wanted: string | undefined, ignoreCase: boolean, at: number, rest: Rest): boolean {
    if (wanted === undefined) return false;
    const found = this.text.slice(at, at + wanted.length);
    return (ignoreCase ? found.toLowerCase() === wanted.toLowerCase() : found === wanted) && rest(at + wanted.length);
  }

  private undoingGroups(attempt: () => boolean): boolean {
    const before = [...this.groups];
    if (attempt()) return true;
    this.groups = before;
    return false;
  }

  private firstEnd(node: PatternNode, at: number): number | undefined {
    let first: number | undefined;
    this.match(node, at, (end) => (first = end) >= 0);
    return first;
  }

  private look({ behind, negated, body }: Look, at: number): boolean {
    let start = at;
    for (let left = behind ? widthOf(body)[0] : 0; left > 0 && start >= 0; left--) {
      start -= (this.text.codePointAt(start - 2) ?? 0) > 0xffff ? 2 : 1;
    }
    return (start >= 0 && this.firstEnd(body, start) !== undefined) !== negated;
  }

  /** A repeat of one character needs no recursion, so it can be as long as the text. */
  private run({ min, max, lazy }: Repeat, atom: Atom, at: number, rest: Rest): boolean {
    const ends: number[] = [];
    for (let end: number | undefined = at; end !== undefined && ends.length <= max; end = this.endOfAtom(atom, end)) {
      if (lazy && ends.length >= min && rest(end)) return true;
      ends.push(end);
    }
    return !lazy && ends.slice(min).findLast(rest) !== undefined;
  }

  /** Beyond the minimum, a round that matches nothing is allowed, and is the last. */
  private repeat(node: Repeat, count: number, previous: number, at: number, rest: Rest): boolean {
    if (count < node.min) return this.match(node.body, at, (end) => this.repeat(node, count + 1, previous, end, rest));
    const again = (): boolean =>
      count < node.max &&
      at !== previous &&
      this.match(node.body, at, (end) => this.repeat(node, count + 1, at, end, rest));
    return node.lazy ? rest(at) || again() : again() || rest(at);
  }
}
