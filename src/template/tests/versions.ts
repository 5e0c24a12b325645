import { UserError } from '../../errors/user-error.js';
import type { Arguments } from '../../values/arguments.js';
import { compare } from '../../values/equality.js';
import { toText } from '../../values/print.js';
import { isTruthy } from '../../values/truth.js';
import type { Value } from '../../values/value.js';
import { withAliases } from '../plugin-table.js';
import { VERSION_KEYS } from '../formats/version-keys.js';
import type { TestTable } from './table.js';

const OPERATORS = withAliases<(order: number) => boolean>({
  '== = eq': (order) => order === 0,
  '!= <> ne': (order) => order !== 0,
  '< lt': (order) => order < 0,
  '<= le': (order) => order <= 0,
  '> gt': (order) => order > 0,
  '>= ge': (order) => order >= 0,
});

const NOT_A_VERSION = {
  loose: 'invalid version number',
  strict: 'invalid version number',
  semver: 'invalid semantic version',
  pep440: 'Invalid version:',
} as const;

export const versionTests: TestTable = { version, version_compare: version };

function version(input: Value, args: Arguments): boolean {
  const other = args.value('version');
  const holds =
    OPERATORS[args.choice('operator', Object.keys(OPERATORS), 'eq', (name) => `Invalid operator type (${name})`)];
  const type = versionType(args);
  if (!isTruthy(input)) throw new UserError('Input version value cannot be empty');
  if (!isTruthy(other)) throw new UserError('Version parameter to compare against cannot be empty');
  const keyOf = (value: Value): Value => {
    const key = VERSION_KEYS[type](toText(value));
    if (!key) throw new UserError(`${NOT_A_VERSION[type]} '${toText(value)}'`);
    return key;
  };
  try {
    return holds?.(compare(keyOf(input), keyOf(other))) ?? false;
  } catch (error) {
    if (error instanceof UserError) error.message = `Version comparison failed: ${error.message}`;
    throw error;
  }
}

function versionType(args: Arguments): keyof typeof VERSION_KEYS {
  const [strict, name] = [args.optional('strict'), args.optionalText('version_type')];
  if (strict !== undefined && name !== undefined)
    throw new UserError("Cannot specify both 'strict' and 'version_type'");
  if (!name) return isTruthy(strict ?? false) ? 'strict' : 'loose';
  if (name === 'semantic') return 'semver';
  if (name === 'loose' || name === 'strict' || name === 'semver' || name === 'pep440') return name;
  throw new UserError(`Invalid version type (${name})`, { hint: 'use loose, strict, semver, semantic or pep440' });
}
