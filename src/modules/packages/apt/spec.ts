import { matchesGlob } from '../../../values/glob.js';
import { ModuleFailure } from '../../module.js';
import { compareVersions } from './version.js';

/** One item of `name`, such as `nginx`, `libc6:i386`, `php*`, `redis=5:7.*` or `curl>=8`. */
export interface PackageSpec {
  readonly text: string;
  readonly name: string;
  readonly operator: '=' | '>=' | undefined;
  readonly version: string;
}

export function parseSpec(item: string): PackageSpec {
  const text = item.trim();
  if (text.split('=').length > 2) throw new ModuleFailure(`invalid package spec: ${text}`);
  const [name = '', operator, version = ''] = text.split(/(>?=)/);
  return { text, name, operator: version === '' ? undefined : operator === '=' ? '=' : '>=', version };
}

export function isWildcard({ name }: PackageSpec): boolean {
  return /[*?[]/.test(name);
}

/** Such as `redis=5:7.*`, which asks for the best version that fits, and not for any. */
export function hasVersionPattern({ operator, version }: PackageSpec): boolean {
  return operator === '=' && /[*?[]/.test(version);
}

/** apt reads other text as an option, a file, a task or a search pattern. */
export function couldBePackage({ name }: PackageSpec): boolean {
  return /^[a-z\d*[][\w+.*?![\]-]*(:[a-z\d*-]+)?$/i.test(name);
}

export function accepts({ operator, version: wanted }: PackageSpec, version: string): boolean {
  if (operator === undefined) return true;
  return operator === '=' ? matchesGlob(version, wanted) : compareVersions(version, wanted) >= 0;
}
