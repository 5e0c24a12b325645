import { UTF8 } from '../../../values/encoding.js';
import { compileHostPattern } from '../../../values/regex.js';
import type { Edit } from './edited-file.js';
import { LineFile, type Line } from './line-file.js';
import { withFinalNewline, withoutLineEnd } from './lines.js';

export interface LineRequest {
  readonly line?: string | undefined;
  readonly regexp?: string | undefined;
  readonly search_string?: string | undefined;
  readonly insertafter?: string | undefined;
  readonly insertbefore?: string | undefined;
  readonly backrefs?: boolean;
  readonly firstmatch?: boolean;
}

const UNCHANGED: Edit = { content: undefined, message: '' };

/** Puts `line` in place of the line that matches, or else adds it. Every other line keeps its bytes. */
export function ensureLine(content: Buffer, line: string, request: LineRequest): Edit {
  const file = new LineFile(content);
  const matched = matchingLine(file, request);
  const { same, anchor, next }: Places = matched ? { same: matched } : scan(file, line, request);

  if (same) {
    const fresh = withFinalNewline(matched ? expanded(line, same.seen, request) : line);
    if (same.seen === fresh || same.text === fresh) return UNCHANGED;
    return { content: file.with(same, fresh), message: 'line replaced' };
  }
  if (request.backrefs) return UNCHANGED;
  const added = (edited: Buffer[]): Edit => ({ content: edited, message: 'line added' });
  if (request.insertbefore === 'BOF' || request.insertafter === 'BOF') {
    return added([UTF8.encode(`${line}\n`), content]);
  }
  if (!anchor) {
    const isEnded = /^[\r\n]?$/.test(content.subarray(-1).toString('latin1'));
    return added([content, UTF8.encode(`${isEnded ? '' : '\n'}${line}\n`)]);
  }
  if (!request.insertafter) return added(file.with(anchor, `${line}\n${anchor.text}`));
  return next && withoutLineEnd(next.seen) === line ? UNCHANGED : added(file.with(anchor, `${anchor.text}${line}\n`));
}

export function removeLines(content: Buffer, request: LineRequest): Edit & { readonly found: number } {
  const { regexp, search_string, line } = request;
  const matches =
    (regexp ?? search_string) === undefined ? (seen: string) => withoutLineEnd(seen) === line : matcher(request);
  const { blocks, removed: found } = new LineFile(content).without(matches);
  return found === 0 ? { ...UNCHANGED, found } : { content: blocks, message: `${found} line(s) removed`, found };
}

function matchingLine(file: LineFile, request: LineRequest): Line | undefined {
  if ((request.regexp ?? request.search_string) === undefined) return undefined;
  const matches = matcher(request);
  let found: Line | undefined;
  for (const candidate of file) {
    if (!matches(candidate.seen)) continue;
    found = candidate;
    if (request.firstmatch) break;
  }
  return found;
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

interface Places {
  readonly same?: Line | undefined;
  readonly anchor?: Line | undefined;
  /** Under `firstmatch`, the line after the anchor. */
  readonly next?: Line | undefined;
}

/** Looks for the line itself and for its anchor. Under `firstmatch` the search for both ends at the first anchor. */
function scan(file: LineFile, line: string, { insertafter, insertbefore, firstmatch }: LineRequest): Places {
  const source = insertafter === 'EOF' ? undefined : (insertafter ?? insertbefore);
  const pattern = source && source !== 'BOF' ? compileHostPattern(source) : undefined;
  let same: Line | undefined;
  let anchor: Line | undefined;
  for (const candidate of file) {
    if (anchor && firstmatch) return { same, anchor, next: candidate };
    if (candidate.seen.startsWith(line) && withoutLineEnd(candidate.seen) === line) same = candidate;
    else if (pattern?.search(candidate.seen)) anchor = candidate;
  }
  return { same, anchor };
}
