import { posix } from 'node:path';
import { UserError } from '../../../errors/user-error.js';
import { CHECKSUM_ALGORITHMS } from '../../../host/files/inspect-options.js';
import type { TreeEntry } from '../../../host/files/listing.js';
import { matchesGlob } from '../../../values/glob.js';
import { compileHostPattern } from '../../../values/regex.js';
import type { Value } from '../../../values/value.js';
import { arg, type ArgumentsOf } from '../../arguments.js';
import { ModuleFailure } from '../../module.js';
import { resolveMode } from '../mode.js';

export const FIND_ARGUMENTS = {
  paths: arg.list(arg.path()).alias('name', 'path'),
  patterns: arg.list(arg.string()).alias('pattern').default([]),
  excludes: arg.list(arg.string()).alias('exclude').default([]),
  use_regex: arg.boolean().default(false),
  hidden: arg.boolean().default(false),
  file_type: arg.oneOf('any', 'directory', 'file', 'link').default('file'),
  age: arg.string().optional(),
  age_stamp: arg.oneOf('atime', 'ctime', 'mtime').default('mtime'),
  size: arg.string().optional(),
  mode: arg.custom('octal or symbolic mode', modeAsText).optional(),
  exact_mode: arg.boolean().default(true),
  contains: arg.string().optional(),
  read_whole_file: arg.boolean().default(false),
  encoding: arg.string().optional(),
  recurse: arg.boolean().default(false),
  depth: arg.integer().optional(),
  follow: arg.boolean().default(false),
  limit: arg.integer().optional(),
  get_checksum: arg.boolean().default(false),
  checksum_algorithm: arg
    .oneOf(...CHECKSUM_ALGORITHMS)
    .alias('checksum', 'checksum_algo')
    .default('sha1'),
};

export type FindArguments = ArgumentsOf<typeof FIND_ARGUMENTS>;

/** YAML reads `644` and `0644` as different numbers, and nobody could tell from the result that it was the wrong one. */
function modeAsText(value: Value): string {
  if (typeof value !== 'string') throw new UserError('is not a string and conversion is not allowed: put it in quotes');
  return value;
}

const SECONDS = { '': 1, s: 1, m: 60, h: 3600, d: 86_400, w: 604_800 };
const BYTES = { '': 1, b: 1, k: 2 ** 10, m: 2 ** 20, g: 2 ** 30, t: 2 ** 40 };
const STAMPS = { atime: 'accessed', ctime: 'changed', mtime: 'modified' } as const;

/** Everything that `find` asks of an entry, but for its content. `now` is the host's time. */
export function findCriteria(args: FindArguments): (entry: TreeEntry, now: number) => boolean {
  const hasAge = bound('age', args.age, SECONDS);
  const hasSize = bound('size', args.size, BYTES);
  return ({ name, status }, now) =>
    (args.file_type === 'any' || args.file_type === status.type) &&
    hasName(posix.basename(name), args) &&
    hasAge(now - status[STAMPS[args.age_stamp]]) &&
    (status.type !== 'file' || hasSize(status.size)) &&
    hasMode(status.mode, args);
}

const MOST_NAMES_FOR_HOST = 100;

/**
 * Patterns for the host's `find` that let through at least all that these match, so that the rest costs no `stat`.
 * Whatever its wildcards might read otherwise than Python's becomes `*`. They may also be plain names.
 */
export function patternsForHost(patterns: readonly string[]): string[] | undefined {
  if (patterns.length > MOST_NAMES_FOR_HOST) return undefined;
  const wider = patterns.map((pattern) => pattern.replace(/\[.*\]|[^\w .,@:+=-]/gs, '*').replace(/\*+/g, '*'));
  return wider.includes('*') ? undefined : wider;
}

/** `2w` is at least two weeks, and `-2w` at most. */
function bound(
  name: string,
  text: string | undefined,
  units: Readonly<Record<string, number>>,
): (amount: number) => boolean {
  if (text === undefined) return () => true;
  const [, count, unit = '?'] = /^(-?\d+)([a-z]?)$/.exec(text.toLowerCase()) ?? [];
  const limit = Number(count) * (units[unit] ?? Number.NaN);
  if (Number.isNaN(limit)) throw new ModuleFailure(`failed to process ${name}`, { [name]: text });
  return (amount) => (limit >= 0 ? amount >= limit : amount <= -limit);
}

export function hasName(name: string, { patterns, excludes, use_regex, hidden }: FindArguments): boolean {
  const matches = (pattern: string): boolean =>
    use_regex ? compileHostPattern(pattern).match(name) !== undefined : matchesGlob(name, pattern);
  return (
    (hidden || !name.startsWith('.')) && (patterns.length === 0 || patterns.some(matches)) && !excludes.some(matches)
  );
}

function hasMode(actual: number, { mode, exact_mode }: FindArguments): boolean {
  if (mode === undefined || mode === '') return true;
  const wanted = resolveMode(mode, { mode: 0, isDirectory: false, umask: 0o022 });
  return exact_mode ? actual === wanted : (actual & wanted) !== 0;
}
