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

export const versionTests: TestTable = { version, version_compare: version };

function version(input: Value, args: Arguments): boolean {
  const other = args.value('version');
  const holds = OPERATORS[args.choice('operator', Object.keys(OPERATORS), 'eq')];
  const type = versionType(args);
  const keyOf = (value: Value): Value => {
    if (!isTruthy(value)) throw new UserError('a version cannot be empty');
    const key = VERSION_KEYS[type](toText(value));
    if (!key) throw new UserError(`'${toText(value)}' is not a ${type} version`);
    return key;
  };
  return holds?.(compare(keyOf(input), keyOf(other))) ?? false;
}

function versionType(args: Arguments): keyof typeof VERSION_KEYS {
  const [strict, name] = [args.optional('strict'), args.optionalText('version_type')];
  if (strict !== undefined && name !== undefined) throw new UserError("give 'strict' or 'version_type', not both");
  if (!name) return isTruthy(strict ?? false) ? 'strict' : 'loose';
  if (name === 'semantic') return 'semver';
  if (name === 'loose' || name === 'strict' || name === 'semver' || name === 'pep440') return name;
  throw new UserError("'version_type' must be one of: loose, strict, semver, semantic, pep440");
}
