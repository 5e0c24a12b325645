import { toText } from '../../values/print.js';
import type { Value } from '../../values/value.js';
import { ModuleFailure } from '../module.js';

/** A mode as playbooks give it: a number, or text that is octal or symbolic. */
export type Mode = number | string;

/** The file that a symbolic mode is applied to. */
export interface ModeBase {
  readonly mode: number;
  readonly isDirectory: boolean;
  readonly umask: number;
}

export function toMode(value: Value): Mode {
  return typeof value === 'bigint' ? Number(value) : toText(value);
}

/** The permission bits that `mode` asks for. */
export function resolveMode(mode: Mode, base: ModeBase): number {
  if (typeof mode === 'number') return mode & 0o7777;
  const octal = /^\s*(?:0o)?([0-7]+)\s*$/i.exec(mode)?.[1];
  if (octal !== undefined) return Number.parseInt(octal, 8) & 0o7777;
  return mode.split(',').reduce((bits, clause) => applyClause(clause, { ...base, mode: bits }), base.mode);
}

const CLASSES = {
  u: { shift: 6, special: 0o4000, specialLetter: 's' },
  g: { shift: 3, special: 0o2000, specialLetter: 's' },
  o: { shift: 0, special: 0o1000, specialLetter: 't' },
} as const;
type ClassName = keyof typeof CLASSES;

function isClassName(letter: string): letter is ClassName {
  return letter in CLASSES;
}

function applyClause(clause: string, base: ModeBase): number {
  const [, who, actions] = /^([ugo]*|a)((?:[-+=][rwxXstugo]*)*)$/.exec(clause) ?? [];
  if (who === undefined || actions === undefined) {
    throw new ModuleFailure('mode must be in octal or symbolic form', {
      details: `bad symbolic permission for mode: ${clause}`,
    });
  }
  const classes = [...(who === '' || who === 'a' ? 'ugo' : who)].filter(isClassName);
  const umask = who === '' ? base.umask : 0;
  let { mode } = base;
  for (const [, operator, letters = ''] of actions.matchAll(/([-+=])(\w*)/g)) {
    for (const name of classes) {
      const bits = [...letters].reduce((sum, letter) => sum | letterBits(letter, name, { ...base, mode, umask }), 0);
      if (operator === '=') mode &= ~((0o7 << CLASSES[name].shift) | CLASSES[name].special);
      mode = operator === '-' ? mode & ~bits : mode | bits;
    }
  }
  return mode;
}

function letterBits(letter: string, name: ClassName, { mode, isDirectory, umask }: ModeBase): number {
  const { shift, special, specialLetter } = CLASSES[name];
  if (isClassName(letter)) return ((mode >> CLASSES[letter].shift) & 0o7) << shift;
  if (letter === 'X') return isDirectory || mode & 0o111 ? 1 << shift : 0;
  if (letter === specialLetter) return special;
  const position = 'xwr'.indexOf(letter);
  return position < 0 ? 0 : (1 << (position + shift)) & ~umask;
}
