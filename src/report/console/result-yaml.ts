import type { Dict } from '../../values/value.js';
import { dumpYaml } from '../../yaml/dump.js';
import { printable } from '../printable.js';
import { jsonSafe } from './shown-result.js';

const INDENT = 4;
const REPEATED_AS_LINES = ['stdout', 'stderr'];

/** A result under `callback_result_format = yaml`: on lines of its own, all of them indented. */
export function resultYaml(result: Dict): string {
  if (result.size === 0) return '';
  const abridged = new Map(result);
  for (const key of REPEATED_AS_LINES) {
    if (result.has(key) && result.has(`${key}_lines`)) abridged.set(`${key}_lines`, '<omitted>');
  }
  const text = dumpYaml(jsonSafe(abridged), { indent: INDENT, flow: false, linesAsBlocks: true });
  return printable(`\n${text.trimEnd()}`).replace(/\n(?=.)/g, `\n${' '.repeat(INDENT)}`);
}
