/** Two hosts in a row read better by their names. */
const SHORTEST_RANGE = 3;
/** Which of a name's numbers may vary, counted from its end: `web01.dc2.example.com` has two. */
const NUMBERS_TRIED = [0, 1, 2, 3];

interface Numbered {
  readonly before: string;
  readonly digits: string;
  readonly after: string;
}

/** Hosts in order, with runs of numbers folded as an inventory writes them: `db1, web[01:48]`. */
export function foldHosts(hosts: Iterable<string>): string[] {
  const names = [...new Set(hosts)];
  const foldings = NUMBERS_TRIED.map((place) => foldAt(names, place));
  return foldings.reduce((best, folding) => (folding.length < best.length ? folding : best));
}

/** The same as one text, which names at most `most` hosts or ranges and counts the rest. */
export function hostList(hosts: Iterable<string>, most = Infinity): string {
  const folded = foldHosts(hosts);
  return folded.length > most ? `${folded.slice(0, most).join(', ')}, …` : folded.join(', ');
}

/** Sorts `web2` before `web10`. */
export function inNaturalOrder(names: Iterable<string>): string[] {
  const keyed = Array.from(names, (name) => ({
    name,
    key: name.replace(/\d+/g, (digits) => digits.padStart(20, '0')),
  }));
  return keyed.sort((one, other) => (one.key < other.key ? -1 : Number(one.key > other.key))).map(({ name }) => name);
}

function foldAt(names: readonly string[], place: number): string[] {
  const runs: { readonly first: Numbered; readonly names: string[]; last: string }[] = [];
  const openRuns = new Map<string, (typeof runs)[number]>();
  for (const name of inNaturalOrder(names)) {
    const parts = splitAt(name, place);
    const family = `${parts.before}\0${parts.after}`;
    const run = openRuns.get(family);
    if (run && parts.digits === following(run.last, run.first.digits)) {
      run.names.push(name);
      run.last = parts.digits;
    } else {
      const started = { first: parts, names: [name], last: parts.digits };
      runs.push(started);
      if (parts.digits !== '') openRuns.set(family, started);
    }
  }
  return runs.flatMap(({ first, names: members, last }) =>
    members.length < SHORTEST_RANGE ? members : `${first.before}[${first.digits}:${last}]${first.after}`,
  );
}

function splitAt(name: string, place: number): Numbered {
  const match = [...name.matchAll(/\d+/g)].at(-1 - place);
  if (match === undefined) return { before: name, digits: '', after: '' };
  return { before: name.slice(0, match.index), digits: match[0], after: name.slice(match.index + match[0].length) };
}

/** A range whose start has a leading zero keeps its width. */
function following(digits: string, start: string): string {
  return String(BigInt(digits) + 1n).padStart(start.startsWith('0') ? start.length : 0, '0');
}
