import { codeEscape } from '../../values/print.js';
import type { Page } from './page.js';
import { LINE_BREAK } from './scalar-style.js';
import type { ScalarStyle } from './style.js';

const ESCAPED = /[^ !#-[\]-~\xa0-\u2027\u202a-\ud7ff\ue000-\ufefe\uff00-\ufffd]/gu;
const SHORT_ESCAPES = new Map(
  [...'\0\x07\b\t\n\v\f\r\x1b"\\\x85\u2028\u2029'].map((key, at) => [key, '0abtnvfre"\\NLP'[at]]),
);

/** Writes a scalar, and folds it at spaces if it `mayFold`. */
export function writeScalar(page: Page, text: string, style: ScalarStyle, mayFold: boolean): void {
  if (style === '|' || style === '>') return writeBlock(page, text, style);
  page.word(style);
  if (style === '"') writeDoubleQuoted(page, text, mayFold);
  else writeLines(page, style === '' ? text : text.replaceAll("'", "''"), mayFold);
  page.write(style);
}

/** Whether a block keeps blank lines at its end, so that the document needs an end marker. */
export function keepsBlankLines(text: string): boolean {
  return /(?:^|[\n\u2028\u2029])[\n\u2028\u2029]$/.test(text);
}

function writeDoubleQuoted(page: Page, text: string, mayFold: boolean): void {
  const pieces = text.replace(ESCAPED, escape).split(/( +)/);
  for (const [index, piece] of pieces.entries()) {
    const atEdge =
      (index === 1 && pieces[0] === '') || (piece === ' ' && index === pieces.length - 2 && !pieces.at(-1));
    if (index % 2 === 0 || atEdge || !mayFold || !page.isFull) page.write(piece);
    else {
      page.startLine();
      if (piece.length > 1) page.write(`\\${piece.slice(1)}`);
    }
  }
}

function escape(character: string): string {
  const short = SHORT_ESCAPES.get(character);
  return short ? `\\${short}` : codeEscape(character).replace(/[a-f]/g, (digit) => digit.toUpperCase());
}

/** Plain or in single quotes, where one line break reads as a space, so each run of them gets one more. */
function writeLines(page: Page, text: string, mayFold: boolean): void {
  for (const [index, piece] of splitAtBreaks(text).entries()) {
    if (index % 2 === 0) writeWords(page, piece, mayFold ? /(?<=[^ ])( )(?=[^ ])/ : undefined);
    else {
      for (const character of piece.startsWith('\n') ? `\n${piece}` : piece) page.breakLine(character);
      page.startLine();
    }
  }
}

function writeBlock(page: Page, text: string, style: '|' | '>'): void {
  const indentHint = /^[ \n\u2028\u2029]/.test(text) ? page.step : '';
  const chompHint = keepsBlankLines(text) ? '+' : LINE_BREAK.test(text.slice(-1)) ? '' : '-';
  page.word(`${style}${indentHint}${chompHint}`);
  page.breakLine();
  const pieces = splitAtBreaks(text);
  for (const [index, piece] of pieces.entries()) {
    if (index % 2 === 1) {
      const joinsText = [pieces[index - 1], pieces[index + 1]].every((line = '') => /^[^ ]/.test(line));
      const wouldFold = style === '>' && piece.startsWith('\n') && joinsText;
      for (const character of wouldFold ? `\n${piece}` : piece) page.breakLine(character);
    } else if (piece !== '') {
      page.startLine();
      writeWords(page, piece, style === '>' ? /(?<=.)( )(?! )/ : undefined);
    }
  }
}

/** Lines at the even indexes, and runs of breaks at the odd ones. */
function splitAtBreaks(text: string): string[] {
  return text.split(/([\n\u2028\u2029]+)/);
}

/** `foldable` captures the spaces that a line may end at. */
function writeWords(page: Page, line: string, foldable: RegExp | undefined): void {
  for (const [index, piece] of (foldable ? line.split(foldable) : [line]).entries()) {
    if (index % 2 === 1 && page.isFull) page.startLine();
    else page.write(piece);
  }
}
