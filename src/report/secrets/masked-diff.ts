import type { Diff } from '../../engine/events.js';
import { toJson } from '../../values/json.js';
import { isDict, type Dict, type Value } from '../../values/value.js';
import { MASK, SHORTEST_SECRET, type SecretMask } from './mask.js';

/** Stands for the value that a secret replaces, so that the line still shows as changed. */
const OLD_MASK = `${MASK}(old)`;

export function maskedDiff(diff: Diff, mask: SecretMask): Diff {
  const { before, after, beforeHeader, afterHeader, prepared } = diff;
  return {
    ...diff,
    ...(before !== undefined && { before: maskedSide(before, mask) }),
    ...(after !== undefined && { after: maskedSide(after, mask) }),
    ...(before !== undefined && after !== undefined && maskedPair(before, after, mask)),
    ...(prepared !== undefined && { prepared: mask.text(prepared) }),
    beforeHeader: beforeHeader && mask.text(beforeHeader),
    afterHeader: afterHeader && mask.text(afterHeader),
  };
}

/** A result holds its diffs too, and that of a loop holds those of its items. */
export function maskedResult(result: Dict, mask: SecretMask): Dict {
  const masked = mask.values(result);
  if (masked === result) return result;
  const each = (value: Value, rewrite: (part: Dict) => Dict): Value =>
    Array.isArray(value)
      ? value.map((part) => each(part, rewrite))
      : isDict(value)
        ? rewrite(value)
        : mask.value(value);
  const [diff, items] = [result.get('diff'), result.get('results')];
  if (diff !== undefined)
    masked.set(
      'diff',
      each(diff, (fields) => maskedDiffFields(fields, mask)),
    );
  if (Array.isArray(items))
    masked.set(
      'results',
      each(items, (item) => maskedResult(item, mask)),
    );
  return masked;
}

function maskedDiffFields(fields: Dict, mask: SecretMask): Dict {
  const [before, after] = [fields.get('before'), fields.get('after')];
  const pair = typeof before === 'string' && typeof after === 'string' ? maskedPair(before, after, mask) : undefined;
  return new Map([...mask.values(fields), ...Object.entries(pair ?? {})]);
}

function maskedSide(side: string | Dict, mask: SecretMask): string | Dict {
  return typeof side === 'string' ? mask.text(side) : mask.values(side);
}

/** The old password on a host is in no vault any more, and still works. It is known by the line that replaces it. */
function maskedPair(
  before: string | Dict,
  after: string | Dict,
  mask: SecretMask,
): { before: string; after: string } | undefined {
  if (maskedSide(after, mask) === after) return undefined;
  const [oldText, newText] = [textOf(before), textOf(after)];
  const [oldLines, newLines] = [oldText.split('\n'), newText.split('\n')];
  const [oldSet, newSet] = [new Set(oldLines), new Set(newLines)];
  const shownAfter = mask.text(newText);
  const added = shownAfter
    .split('\n')
    .filter((line, index) => line !== newLines[index] && !oldSet.has(newLines[index] ?? ''));
  const places = [...new Set(added)].map(placeOfSecret);
  const shownBefore = mask
    .text(oldText)
    .split('\n')
    .map((line, index) => (newSet.has(oldLines[index] ?? '') ? line : withoutOldSecret(line, places)));
  return { before: shownBefore.join('\n'), after: shownAfter };
}

interface Place {
  readonly start: string;
  readonly end: string;
}

function placeOfSecret(line: string): Place {
  return { start: line.slice(0, line.indexOf(MASK)), end: line.slice(line.lastIndexOf(MASK) + MASK.length) };
}

function withoutOldSecret(line: string, places: readonly Place[]): string {
  const place = places.find(({ start, end }) => {
    if (!line.startsWith(start) || !line.endsWith(end)) return false;
    const middle = line.slice(start.length, line.length - end.length);
    // A secret that fills its line, as those of a key do, says nothing of a line with words.
    return middle.length >= SHORTEST_SECRET && (start.trim() !== '' || !/\s/.test(middle));
  });
  return place ? place.start + OLD_MASK + place.end : line;
}

function textOf(side: string | Dict): string {
  return typeof side === 'string' ? side : `${toJson(side, { indent: 4, sortKeys: true })}\n`;
}
