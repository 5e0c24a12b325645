import { realpathSync } from 'node:fs';
import { posix } from 'node:path';
import { onFile } from '../../disk/file-error.js';
import { recorded } from '../../effects/evaluation.js';
import { UserError } from '../../errors/user-error.js';
import { classOf, requireText } from '../../values/arguments.js';
import { typeName } from '../../values/print.js';
import { tuple, type Value } from '../../values/value.js';
import type { TemplateServices } from '../contract.js';
import { globFiles } from '../glob-files.js';
import { baseName, expandUser, folderName, joinPath, normalPath, realPath } from '../posix-path.js';
import type { FilterBody, FilterTable } from './table.js';

const WINDOWS_DRIVE = /^(?:[\\/]{2}(?:\?[\\/]UNC[\\/])?[^\\/]*(?:[\\/][^\\/]*)?|[^\\/]:)?/i;

export const pathFilters: FilterTable = {
  basename: ofText(baseName),
  dirname: ofText(folderName),
  normpath: ofText(normalPath),
  realpath: (input, args, { templater }) => {
    const [path, isStrict] = [joinPath(templater.services.cwd, requirePath(input)), args.flag('strict')];
    const follow = (): string => (isStrict ? onFile('examine', path, () => realpathSync.native(path)) : realPath(path));
    return recorded(follow, `realpath ${path}`);
  },
  expanduser: ofText((path, { env }) => expandUser(path, env)),
  fileglob: ofText((pattern, { cwd }) => [...recorded(() => globFiles(pattern, cwd), `glob ${pattern}`)]),
  expandvars: ofText((path, { env }) =>
    path.replace(/\$(?:(\w+)|\{([^}]*)\})/g, (whole, bare?: string, braced?: string) => {
      const value = env[bare ?? braced ?? ''];
      return typeof value === 'string' ? value : whole;
    }),
  ),
  splitext: ofText((path) => {
    const extension = /(?<=[^./][^/]*)\.[^./]*$/.exec(path)?.[0] ?? '';
    return tuple([path.slice(0, path.length - extension.length), extension]);
  }),
  relpath: (input, args, { templater: { services } }) => {
    if (input === '') throw new UserError('the path is empty');
    const start = posix.resolve(services.cwd, args.optionalText('start') ?? '.');
    return posix.relative(start, posix.resolve(services.cwd, requireText(input))) || '.';
  },
  path_join: (input) =>
    typeof input === 'string' ? input : joinPath(...requirePaths(input, 'path_join expects string or sequence')),
  commonpath: (input) => commonPath(requirePaths(input, 'commonpath expects sequence')),
  win_splitdrive: ofText((path) => tuple(splitDrive(path))),
  win_basename: ofText((path) => splitDrive(path)[1].replace(/^.*[\\/]/s, '')),
  win_dirname: ofText((path) => {
    const [drive, rest] = splitDrive(path);
    return drive + rest.replace(/[^\\/]*$/, '').replace(/(?<=[^\\/])[\\/]+$/, '');
  }),
};

function ofText(convert: (path: string, services: TemplateServices) => Value): FilterBody {
  return (input, _, { templater }) => convert(requirePath(input), templater.services);
}

function requirePath(input: Value): string {
  if (typeof input === 'string') return input;
  throw new UserError(`expected str, bytes or os.PathLike object, not ${typeName(input)}`);
}

function requirePaths(input: Value, refusal: string): string[] {
  if (!Array.isArray(input)) throw new UserError(`|${refusal}, got ${classOf(input)} instead.`);
  const paths = input.map((path) => requireText(path, 'each path'));
  if (paths.length === 0) throw new UserError('the list of paths is empty');
  return paths;
}

function commonPath(paths: readonly string[]): string {
  const absolute = paths.filter((path) => path.startsWith('/')).length;
  if (absolute > 0 && absolute < paths.length) throw new UserError("Can't mix absolute and relative paths");
  const [first = [], ...others] = paths.map((path) => path.split('/').filter((part) => part !== '' && part !== '.'));
  const parting = first.findIndex((part, at) => others.some((other) => other[at] !== part));
  return (absolute ? '/' : '') + first.slice(0, parting < 0 ? undefined : parting).join('/');
}

function splitDrive(path: string): [drive: string, rest: string] {
  const drive = WINDOWS_DRIVE.exec(path)?.[0] ?? '';
  return [drive, path.slice(drive.length)];
}
