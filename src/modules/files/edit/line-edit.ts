import { compileHostPattern } from '../../../values/regex.js';
import type { Edit } from './edited-file.js';
import { splitAfterLineEnds, withFinalNewline, withoutLineEnd, withPlainLineEnds } from './lines.js';

export interface LineRequest {
  readonly line?: string | undefined;
  readonly regexp?: string | undefined;
  readonly search_string?: string | undefined;
  readonly insertafter?: string | undefined;
  readonly insertbefore?: string | undefined;
  readonly backrefs?: boolean;
  readonly firstmatch?: boolean;
}

const UNCHANGED: Edit = { text: undefined, message: '' };

/** Puts `line` in place of the line that matches, or else adds it. Every other line keeps its bytes. */
export function ensureLine(text: string, line: string, request: LineRequest): Edit {
  const lines = splitAfterLineEnds(text);
  const seen = lines.map(withPlainLineEnds);
  const matches = matcher(request);
  const matched = request.firstmatch ? seen.findIndex(matches) : seen.findLastIndex(matches);
  const { same, anchored } = matched < 0 ? scan(seen, line, request) : { same: matched, anchored: undefined };

  if (same !== undefined) {
    const fresh = withFinalNewline(matched < 0 ? line : expanded(line, seen[same] ?? '', request));
    if (seen[same] === fresh || lines[same] === fresh) return UNCHANGED;
    return { text: lines.with(same, fresh).join(''), message: 'line replaced' };
  }
  if (request.backrefs) return UNCHANGED;
  const place = request.insertbefore === 'BOF' || request.insertafter === 'BOF' ? 0 : anchored;
  if (place === undefined) {
    const ended = text === '' || /[\r\n]$/.test(text) ? text : `${text}\n`;
    return { text: `${ended}${line}\n`, message: 'line added' };
  }
  if (request.insertafter && place > 0 && withoutLineEnd(seen[place] ?? '\0') === line) return UNCHANGED;
  return { text: lines.toSpliced(place, 0, `${line}\n`).join(''), message: 'line added' };
}

export function removeLines(text: string, request: LineRequest): Edit & { readonly found: number } {
  const { regexp, search_string, line } = request;
  const matches =
    (regexp ?? search_string) === undefined ? (seen: string) => withoutLineEnd(seen) === line : matcher(request);
  const lines = splitAfterLineEnds(text);
  const kept = lines.filter((candidate) => !matches(withPlainLineEnds(candidate)));
  const found = lines.length - kept.length;
  return found === 0 ? { ...UNCHANGED, found } : { text: kept.join(''), message: `${found} line(s) removed`, found };
}

function matcher({ regexp, search_string }: LineRequest): (line: string) => boolean {
  if (regexp === undefined) return (line) => search_string !== undefined && line.includes(search_string);
  const pattern = compileHostPattern(regexp);
  return (line) => pattern.search(line) !== undefined;
}

function expanded(line: string, matchedLine: string, { regexp, backrefs }: LineRequest): string {
  const pattern = backrefs && regexp !== undefined ? compileHostPattern(regexp) : undefined;
  const found = pattern?.search(matchedLine);
  return pattern && found ? pattern.expand(found, line) : line;
}

/** Looks for the line itself and for its anchor. Under `firstmatch` the search for both ends at the first anchor. */
function scan(
  seen: readonly string[],
  line: string,
  { insertafter, insertbefore, firstmatch }: LineRequest,
): { same: number | undefined; anchored: number | undefined } {
  const source = insertafter === 'EOF' ? undefined : (insertafter ?? insertbefore);
  const anchor = source && source !== 'BOF' ? compileHostPattern(source) : undefined;
  let same: number | undefined;
  let anchored: number | undefined;
  for (const [index, candidate] of seen.entries()) {
    if (withoutLineEnd(candidate) === line) same = index;
    else if (anchor?.search(candidate)) {
      anchored = insertafter ? index + 1 : index;
      if (firstmatch) break;
    }
  }
  return { same, anchored };
}
