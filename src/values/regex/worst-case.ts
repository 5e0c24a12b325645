// A running match cannot be interrupted cheaply. So most are known beforehand to be quick, from their pattern and the
// length of their text.
import { childrenOf, widthOf, type Atom, type PatternNode, type Repeat } from './tree.js';

/** On a text of n characters, a match may try `ways` times (n + degree choose degree) paths. */
interface Paths {
  readonly ways: number;
  readonly degree: number;
}

/** A set of characters, as bits. Two sets that have a character in common share a bit. */
type Characters = bigint;
export type CharactersOf = (atom: Atom) => Characters;

const ONE_PATH: Paths = { ways: 1, degree: 0 };
const ANY: Characters = -1n;
const LONGEST = 2 ** 20;
/** A letter, a digit, a space and a symbol from beyond ASCII. */
const FOREIGN = 'é٣\u00a0€';

/** The length up to which no text makes a search take more than so many steps; -1 if there is none. */
export function longestQuickText(root: PatternNode, steps: number, charactersOf: CharactersOf = () => ANY): number {
  const { ways, degree } = new Analysis(charactersOf).paths(root, 0n);
  const isQuick = (length: number): boolean => {
    let worst = ways * (length + 1) * (startsAtTextStart(root) ? 1 : length + 1);
    for (let factor = 1; factor <= degree && worst <= steps; factor++) worst *= (length + factor) / factor;
    return worst <= steps;
  };
  if (degree === Infinity || !isQuick(0)) return -1;
  let length = 0;
  for (let stride = LONGEST / 2; stride >= 1; stride /= 2) if (isQuick(length + stride)) length += stride;
  return length;
}

/** Tells atoms apart by trying them on ASCII and on the characters that `source` names. It takes some milliseconds. */
export function sampledCharacters(source: string): CharactersOf {
  const ascii = String.fromCharCode(...Array(128).keys());
  const escaped = Array.from(source.matchAll(/\\(?:x(\w\w)|u(\w{4})|U(\w{8}))/g), ([, a, b, c]) =>
    parseInt(a ?? b ?? c ?? '', 16),
  );
  const named = String.fromCodePoint(...escaped.filter((code) => code <= 0x10ffff));
  const sample = [...new Set(ascii + FOREIGN + source + named)];
  const known = new Map<Atom, Characters>();
  return (atom) => {
    let characters = known.get(atom);
    if (characters === undefined) {
      const expression = new RegExp(atom.source, atom.ignoreCase ? 'iu' : 'u');
      characters = sample.reduce((bits, one) => (bits << 1n) | BigInt(expression.test(one)), 0n) || ANY;
      known.set(atom, characters);
    }
    return characters;
  };
}

/** A choice multiplies the paths only if the next character does not settle it. */
class Analysis {
  constructor(private readonly charactersOf: CharactersOf) {}

  /** `next` holds what may come after the node. */
  paths(node: PatternNode, next: Characters): Paths {
    switch (node.kind) {
      case 'character':
      case 'anchor':
      case 'reference':
        return ONE_PATH;
      case 'repeat':
        return this.ofRepeat(node, next);
      case 'choice':
      case 'conditional':
        return this.ofChoice(childrenOf(node), next);
      case 'look':
        return inTurn(this.paths(node.body, 0n), { ways: 1, degree: widthOf(node.body)[1] === Infinity ? 1 : 0 });
      default: {
        let [all, after] = [ONE_PATH, next];
        for (const item of childrenOf(node).toReversed()) {
          [all, after] = [inTurn(this.paths(item, after), all), this.first(item, after)];
        }
        return all;
      }
    }
  }

  private ofChoice(items: readonly PatternNode[], next: Characters): Paths {
    let [ways, degree, seen] = [0, 0, 0n];
    for (const item of items) {
      const [own, first] = [this.paths(item, next), this.first(item, next)];
      ways = (seen & first) === 0n ? Math.max(ways, own.ways) : ways + own.ways;
      degree = Math.max(degree, own.degree);
      seen |= first;
    }
    return { ways, degree };
  }

  private ofRepeat({ body, min, max }: Repeat, next: Characters): Paths {
    const first = this.first(body, 0n);
    const { ways, degree } = this.paths(body, max > 1 ? first | next : next);
    const rounds = { ways: ways === 1 ? 1 : ways ** max, degree: degree === 0 ? 0 : degree * max };
    if (min === max || ((first & next) === 0n && widthOf(body)[0] > 0)) return rounds;
    return inTurn(rounds, max === Infinity ? { ways: 1, degree: 1 } : { ways: max - min + 1, degree: 0 });
  }

  /** What a match of the node, and of what follows it, may begin with. */
  private first(node: PatternNode, next: Characters): Characters {
    switch (node.kind) {
      case 'character':
        return this.charactersOf(node);
      case 'reference':
        return ANY;
      case 'anchor':
      case 'look':
        return next;
      case 'repeat':
        return this.first(node.body, next) | (node.min === 0 ? next : 0n);
      case 'choice':
      case 'conditional':
        return childrenOf(node).reduce((all, item) => all | this.first(item, next), 0n);
      default:
        return childrenOf(node).reduceRight((after, item) => this.first(item, after), next);
    }
  }
}

function inTurn(one: Paths, other: Paths): Paths {
  return { ways: one.ways * other.ways, degree: one.degree + other.degree };
}

function startsAtTextStart(node: PatternNode | undefined): boolean {
  if (node?.kind === 'anchor') return node.source === '^';
  return (node?.kind === 'sequence' || node?.kind === 'capture') && startsAtTextStart(childrenOf(node)[0]);
}
