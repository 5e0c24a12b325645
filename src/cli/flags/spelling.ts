import { didYouMean } from '../../errors/suggest.js';
import { UsageError } from '../main.js';
import type { Flag } from './flag.js';

/**
 * Rewrites the spellings that Python's argparse takes and commander does not:
 * abbreviated flags, aliases, and `-e=value`.
 */
export function spellOut(words: readonly string[], flags: readonly Flag[]): string[] {
  const spelt: string[] = [];
  let isValue = false;
  for (const [index, word] of words.entries()) {
    if (word === '--' && !isValue) return [...spelt, ...words.slice(index)];
    const { text, wantsValue }: Spelt = isValue ? { text: word, wantsValue: false } : spellWord(word, flags);
    spelt.push(text);
    isValue = wantsValue;
  }
  return spelt;
}

interface Spelt {
  readonly text: string;
  /** The next word is this flag's value. */
  readonly wantsValue: boolean;
}

function spellWord(word: string, flags: readonly Flag[]): Spelt {
  const [, typed, joined] = /^--([^=]+)(?:=(.*))?$/s.exec(word) ?? [];
  if (typed !== undefined) {
    const flag = findLong(typed, flags);
    const value = joined ?? flag.implied;
    if (value === undefined) return { text: `--${flag.name}`, wantsValue: flag.value !== undefined };
    if (flag.value === undefined) throw new UsageError(`--${flag.name} takes no value`);
    return { text: `--${flag.name}=${value}`, wantsValue: false };
  }
  return word.startsWith('-') ? spellShort(word, flags) : { text: word, wantsValue: false };
}

/** Switches may run together, up to a letter that takes the rest of the word for its value. */
function spellShort(word: string, flags: readonly Flag[]): Spelt {
  for (let index = 1; index < word.length; index++) {
    const flag = flags.find(({ short }) => short === word[index]);
    if (flag === undefined) throw new UsageError(`there is no flag -${word.charAt(index)}`);
    if (flag.value === undefined) continue;
    const rest = word.slice(index + 1);
    if (index === 1 && rest.startsWith('=')) return { text: `--${flag.name}${rest}`, wantsValue: false };
    return { text: word, wantsValue: rest === '' };
  }
  return { text: word, wantsValue: false };
}

function findLong(typed: string, flags: readonly Flag[]): Flag {
  const namesOf = ({ name, aliases = [] }: Flag): string[] => [name, ...aliases];
  const exact = flags.find((flag) => namesOf(flag).includes(typed));
  if (exact) return exact;
  const started = flags.filter((flag) => namesOf(flag).some((name) => name.startsWith(typed)));
  const ansibles = started.filter(({ ours }) => !ours);
  const [first, second] = ansibles.length > 0 ? ansibles : started;
  if (second) throw new UsageError(`--${typed} could be ${started.map(({ name }) => `--${name}`).join(' or ')}`);
  if (first) return first;
  const known = flags.flatMap(namesOf).map((name) => `--${name}`);
  throw new UsageError(`there is no flag --${typed}`, { hint: didYouMean(`--${typed}`, known) });
}
