/** Orders two Debian versions as deb-version(7) describes: below, at or above 0. */
export function compareVersions(one: string, other: string): number {
  const [ours, theirs] = [partsOf(one), partsOf(other)];
  return firstDifference(ours.map((part, at) => comparePart(part, theirs[at] ?? '')));
}

/** Epoch, upstream version and revision. */
function partsOf(version: string): string[] {
  const [, epoch = '', upstream = '', revision = ''] = /^(?:(\d+):)?(.*?)(?:-([^-]*))?$/s.exec(version) ?? [];
  return [epoch, upstream, revision];
}

/** A part is text and numbers by turns, and starts with text that may be empty. */
function comparePart(one: string, other: string): number {
  return compareByPlace(one.split(/(\d+)/), other.split(/(\d+)/), (ours = '', theirs = '', at) =>
    at % 2 === 1 ? Number(BigInt(ours) - BigInt(theirs)) : compareText(ours, theirs),
  );
}

function compareText(one: string, other: string): number {
  return compareByPlace([...one], [...other], (ours, theirs) => rank(ours) - rank(theirs));
}

/** A tilde comes before the end of the text, and letters before all other characters. */
function rank(character: string | undefined): number {
  if (character === undefined) return 0;
  if (character === '~') return -1;
  return character.charCodeAt(0) + (/[a-z]/i.test(character) ? 0 : 256);
}

function compareByPlace(
  one: readonly string[],
  other: readonly string[],
  compare: (ours: string | undefined, theirs: string | undefined, at: number) => number,
): number {
  const length = Math.max(one.length, other.length);
  return firstDifference(Array.from({ length }, (_, at) => compare(one[at], other[at], at)));
}

function firstDifference(orders: readonly number[]): number {
  return orders.find((order) => order !== 0) ?? 0;
}
