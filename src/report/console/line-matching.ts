/** Lines `before..before+size` of the old text equal lines `after..after+size` of the new. */
export interface Match {
  readonly before: number;
  readonly after: number;
  readonly size: number;
}

interface Region {
  readonly beforeStart: number;
  readonly beforeEnd: number;
  readonly afterStart: number;
  readonly afterEnd: number;
}

/** From this many lines on, a line that makes up over 1% of the new text starts no match. */
const LONG_TEXT = 200;

/**
 * The runs of lines that two texts share, in order, as Python's difflib picks them: the longest run first, then the
 * same on each side of it. A shortest edit script, which diff libraries compute, gives other hunks than Ansible's.
 */
export function matchingRuns(before: readonly string[], after: readonly string[]): Match[] {
  const places = placesOfRareLines(after);
  const matches: Match[] = [];
  const regions: Region[] = [{ beforeStart: 0, beforeEnd: before.length, afterStart: 0, afterEnd: after.length }];
  for (let region = regions.pop(); region; region = regions.pop()) {
    const match = widened(longestRun(before, places, region), before, after, region);
    if (match.size === 0) continue;
    matches.push(match);
    regions.push(
      { ...region, beforeEnd: match.before, afterEnd: match.after },
      { ...region, beforeStart: match.before + match.size, afterStart: match.after + match.size },
    );
  }
  return matches.sort((one, other) => one.before - other.before);
}

function placesOfRareLines(lines: readonly string[]): Map<string, number[]> {
  const places = new Map<string, number[]>();
  lines.forEach((line, place) => {
    const known = places.get(line);
    if (known) known.push(place);
    else places.set(line, [place]);
  });
  if (lines.length < LONG_TEXT) return places;
  return new Map([...places].filter(([, { length }]) => length <= Math.floor(lines.length / 100) + 1));
}

/** Of runs with one length, the one that starts first in the old text wins, then first in the new. */
function longestRun(before: readonly string[], places: ReadonlyMap<string, number[]>, region: Region): Match {
  let best: Match = { before: region.beforeStart, after: region.afterStart, size: 0 };
  let runsEndingAt = new Map<number, number>();
  for (let index = region.beforeStart; index < region.beforeEnd; index++) {
    const runs = new Map<number, number>();
    for (const place of places.get(before[index] ?? '') ?? []) {
      if (place < region.afterStart || place >= region.afterEnd) continue;
      const size = (runsEndingAt.get(place - 1) ?? 0) + 1;
      runs.set(place, size);
      if (size > best.size) best = { before: index - size + 1, after: place - size + 1, size };
    }
    runsEndingAt = runs;
  }
  return best;
}

/** Takes in the common lines at both ends of a run, which could not start one. */
function widened(run: Match, before: readonly string[], after: readonly string[], region: Region): Match {
  const shared = (offset: number): boolean => {
    const [old, fresh] = [run.before + offset, run.after + offset];
    const inside = old >= region.beforeStart && old < region.beforeEnd;
    return inside && fresh >= region.afterStart && fresh < region.afterEnd && before[old] === after[fresh];
  };
  let start = 0;
  let end = run.size;
  while (shared(start - 1)) start--;
  while (shared(end)) end++;
  return { before: run.before + start, after: run.after + start, size: end - start };
}
