// The string methods that cut a text, or trim it.
import { UserError } from '../../errors/user-error.js';
import type { Arguments } from '../../values/arguments.js';
import { tuple } from '../../values/value.js';
import { skipSpace, SPACE, stripEnd } from '../../values/whitespace.js';
import type { Method } from './table.js';

const WORD = new RegExp(`[^${SPACE}]+`, 'g');
const LINE = /([^\n\v\f\r\x1c-\x1e\x85\u2028\u2029]*)(?:\r\n|[^]|$)/g;

export const splitMethods: Record<string, Method<string>> = {
  split: (text, args) => split(text, args.optionalText('sep'), args.integer('maxsplit', -1)),
  rsplit: (text, args) => splitFromEnd(text, args.optionalText('sep'), args.integer('maxsplit', -1)),
  splitlines(text, args) {
    const keepsEnds = args.flag('keepends');
    return [...text.matchAll(LINE)].flatMap(([whole, line = '']) => (whole === '' ? [] : [keepsEnds ? whole : line]));
  },
  partition: (text, args) => tuple(partition(text, args, 'indexOf') ?? [text, '', '']),
  rpartition: (text, args) => tuple(partition(text, args, 'lastIndexOf') ?? ['', '', text]),
  lstrip: (text, args) => stripLeft(text, args.optionalText('chars')),
  rstrip: (text, args) => stripRight(text, args.optionalText('chars')),
  strip(text, args) {
    const characters = args.optionalText('chars');
    return stripLeft(stripRight(text, characters), characters);
  },
};

function split(text: string, separator: string | undefined, limit: number): string[] {
  if (separator === undefined) return splitWords(text, limit);
  const pieces = text.split(nonEmpty(separator));
  if (limit < 0 || limit >= pieces.length) return pieces;
  return [...pieces.slice(0, limit), pieces.slice(limit).join(separator)];
}

function splitWords(text: string, limit: number): string[] {
  const words: string[] = [];
  for (const { 0: word, index } of text.matchAll(WORD)) {
    if (words.length === limit) return [...words, text.slice(index)];
    words.push(word);
  }
  return words;
}

function splitFromEnd(text: string, separator: string | undefined, limit: number): string[] {
  if (separator === undefined) return splitWordsFromEnd(text, limit);
  const pieces: string[] = [];
  let rest = text;
  for (
    let at = rest.lastIndexOf(nonEmpty(separator));
    at >= 0 && pieces.length !== limit;
    at = rest.lastIndexOf(separator)
  ) {
    pieces.push(rest.slice(at + separator.length));
    rest = rest.slice(0, at);
  }
  return [rest, ...pieces.reverse()];
}

function splitWordsFromEnd(text: string, limit: number): string[] {
  const words = splitWords(text, -1);
  if (limit < 0 || limit >= words.length) return words;
  const kept = words.slice(words.length - limit);
  return [kept.reduceRight((rest, word) => stripEnd(rest.slice(0, -word.length)), stripEnd(text)), ...kept];
}

function partition(text: string, args: Arguments, search: 'indexOf' | 'lastIndexOf'): string[] | undefined {
  const separator = nonEmpty(args.text('sep'));
  const index = text[search](separator);
  return index < 0 ? undefined : [text.slice(0, index), separator, text.slice(index + separator.length)];
}

function nonEmpty(separator: string): string {
  if (separator === '') throw new UserError('the separator is empty');
  return separator;
}

function stripLeft(text: string, characters: string | undefined): string {
  if (characters === undefined) return text.slice(skipSpace(text, 0));
  let start = 0;
  for (const character of text) {
    if (!characters.includes(character)) break;
    start += character.length;
  }
  return text.slice(start);
}

function stripRight(text: string, characters: string | undefined): string {
  if (characters === undefined) return stripEnd(text);
  const choices = Array.from(characters);
  let end = text.length;
  for (;;) {
    const last = choices.find((character) => text.endsWith(character, end));
    if (last === undefined) return text.slice(0, end);
    end -= last.length;
  }
}
