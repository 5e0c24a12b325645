import { describePosition } from '../../../errors/position.js';
import { oneLine } from '../../../report/printable.js';
import type { Finding } from './finding.js';

const FEW_PLACES = 3;

const SECTIONS: readonly (readonly [Finding['support'], title: string, isAlwaysShown: boolean])[] = [
  ['missing', 'Missing', true],
  ['unchecked', 'Not checked', true],
  ['python', "Python plugins, run by the controller's ansible-core", false],
  ['bridged', "Bridged to the host's Python", false],
  ['native', 'Native', false],
];

/** The verdict, and then what is missing. What works, and every place, is listed only if `isVerbose`. */
export function reportLines(findings: readonly Finding[], versionLine: string, isVerbose: boolean): string[] {
  const placesOf = (support: Finding['support']): Map<string, Set<string>> =>
    placesByHeading(findings.filter((finding) => finding.support === support));
  const sections = SECTIONS.filter(([, , isAlwaysShown]) => isAlwaysShown || isVerbose).flatMap(([support, title]) => {
    const entries = [...placesOf(support)].toSorted(([one], [other]) => (one < other ? -1 : 1));
    const lines = entries.flatMap(([heading, places]) => [`  ${heading}`, ...placeLines([...places], isVerbose)]);
    return lines.length === 0 ? [] : ['', `${title}:`, ...lines];
  });
  return [verdict(placesOf('missing').size, placesOf('unchecked').size), `${versionLine}.`, ...sections].map(oneLine);
}

function verdict(missing: number, unchecked: number): string {
  if (missing > 0) return missing === 1 ? '1 thing is missing.' : `${missing} things are missing.`;
  return unchecked > 0 ? 'Nothing is missing in what could be checked.' : 'Nothing is missing.';
}

function placesByHeading(findings: readonly Finding[]): Map<string, Set<string>> {
  const byHeading = new Map<string, Set<string>>();
  for (const { subject, reason, hint, place } of findings) {
    const why = reason?.replace(/\. Supported parameters include: .*/s, '');
    const heading = `${subject}${why ? `: ${why}` : ''}${hint ? ` (${hint})` : ''}`;
    const places = byHeading.get(heading) ?? new Set();
    byHeading.set(heading, places);
    if (place !== undefined) places.add(typeof place === 'string' ? place : describePosition(place));
  }
  return byHeading;
}

function placeLines(places: readonly string[], showsAll: boolean): string[] {
  const shown = showsAll || places.length <= FEW_PLACES + 1 ? places : places.slice(0, FEW_PLACES);
  const rest = shown.length < places.length ? [`and ${places.length - shown.length} more`] : [];
  return [...shown, ...rest].map((place) => `      ${place}`);
}
