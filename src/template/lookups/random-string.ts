import { UserError } from '../../errors/user-error.js';
import type { Arguments } from '../../values/arguments.js';
import { checkItemCount } from '../../values/size.js';
import type { Value } from '../../values/value.js';
import { DIGITS, LOWERCASE, PUNCTUATION, UPPERCASE } from '../passwords/characters.js';
import { Random } from '../random/random.js';
import { Options } from './options.js';
import type { LookupTable } from './table.js';

export const randomStringLookups: LookupTable = { 'community.general.random_string': randomString };

function randomString(_: readonly Value[], args: Arguments): Value[] {
  const options = new Options(args);
  const length = options.integer('length') ?? 8;
  checkItemCount(length);
  const [skipsSimilar, similar = 'il1LoO0'] = [options.flag('ignore_similar_chars'), options.text('similar_chars')];
  const usable = (characters: string): string =>
    [...characters].filter((one) => !skipsSimilar || !similar.includes(one)).join('');
  const [upper, lower, numbers, special] = [
    characterClass(options, 'upper', 'min_upper', usable(UPPERCASE)),
    characterClass(options, 'lower', 'min_lower', usable(LOWERCASE)),
    characterClass(options, 'numbers', 'min_numeric', usable(DIGITS)),
    characterClass(options, 'special', 'min_special', options.text('override_special') || usable(PUNCTUATION)),
  ];
  const override = options.text('override_all');
  const alphabet =
    override || [upper, lower, numbers, special].map(({ isUsed, characters }) => (isUsed ? characters : '')).join('');
  if (alphabet === '') throw new UserError('no kind of character is left to choose from');
  const seed = options.text('seed');
  const random = new Random(seed);
  const inDrawingOrder = [numbers, lower, upper, special];
  const demanded = override
    ? ''
    : inDrawingOrder.map(({ characters, least }) => random.text(characters, least)).join('');
  const drawn = demanded + random.text(alphabet, length - demanded.length);
  // With a seed, Ansible leaves the demanded characters in front.
  const text = seed === undefined ? random.shuffled([...drawn]).join('') : drawn;
  return [options.flag('base64') ? Buffer.from(text).toString('base64') : text];
}

function characterClass(
  options: Options,
  flag: string,
  least: string,
  characters: string,
): { isUsed: boolean; least: number; characters: string } {
  return { isUsed: options.flag(flag, true), least: options.integer(least) ?? 0, characters };
}
