import { lineAndColumn, type Position, type SourceFile } from './position.js';

const NO_LOG = /\bno_log\b(?!["']?\s*:\s*["']?(?:false|no)\b)/i;
const PASSWORD = /\bansible_\w*(?:pass(?:word|phrase)?|private_key)["']?\s*[:=]/;

/** An item of a YAML list, such as a play, a block or a task. */
interface Item {
  readonly indent: number;
  readonly outer: Item | undefined;
  hasNoLog: boolean;
}

const secretLinesByFile = new WeakMap<SourceFile, ReadonlySet<number>>();

/**
 * Whether a message may quote the line at a position, or one so many lines above it. It may not if the file was
 * decrypted, if the line sets a connection password, or if it stands under `no_log`.
 */
export function mayQuote(position: Position, linesAbove = 0): boolean {
  const { file } = position;
  if (file.secret) return false;
  const secret = secretLinesByFile.get(file) ?? secretLines(file.text);
  secretLinesByFile.set(file, secret);
  return !secret.has(lineAndColumn(position).line - linesAbove);
}

const QUOTED = /(?<![\p{L}\p{N}])(?:'(?:[^'\\]|\\[^])*'|"(?:[^"\\]|\\[^])*")/gu;
const ESCAPE = /\\(?:x\w\w|u\w{4}|U\w{8}|[^])/g;

/** A message without what it quotes of a decrypted file. The name of an undefined variable stays. */
export function withoutDecrypted(message: string, position: Position | undefined): string {
  if (!position?.file.decrypted) return message;
  const { text } = position.file;
  return message.replace(QUOTED, (quoted: string, at: number) => {
    const words = quoted.replace(ESCAPE, ' ').match(/[\p{L}\p{N}]+/gu);
    const isName = message.startsWith(' is undefined', at + quoted.length);
    return !isName && words?.every((word) => text.includes(word)) ? "'…'" : quoted;
  });
}

/** This goes by indentation alone, since the file may not parse. */
function secretLines(text: string): Set<number> {
  if (!NO_LOG.test(text) && !PASSWORD.test(text)) return new Set();
  let item: Item = { indent: -1, outer: undefined, hasNoLog: false };
  const lines = text.split('\n').map((line) => {
    const indent = line.search(/\S/);
    if (indent < 0 || line[indent] === '#') return { line, item };
    while (item.outer && item.indent >= indent) item = item.outer;
    if (/^\s*-(\s|$)/.test(line)) item = { indent, outer: item, hasNoLog: false };
    item.hasNoLog ||= NO_LOG.test(line);
    return { line, item };
  });
  return new Set(lines.flatMap((each, index) => (PASSWORD.test(each.line) || isHidden(each.item) ? [index + 1] : [])));
}

function isHidden(innermost: Item): boolean {
  for (let item: Item | undefined = innermost; item; item = item.outer) if (item.hasNoLog) return true;
  return false;
}
