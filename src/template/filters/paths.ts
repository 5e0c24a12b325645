import { realpathSync } from 'node:fs';
import { posix } from 'node:path';
import { onFile } from '../../disk/file-error.js';
import { UserError } from '../../errors/user-error.js';
import { classOf, requireText } from '../../values/arguments.js';
import { typeName } from '../../values/print.js';
import { tuple, type Value } from '../../values/value.js';
import { globFiles } from '../glob-files.js';
import { baseName, expandUser, folderName, joinPath, normalPath, realPath } from '../posix-path.js';
import type { FilterBody, FilterTable } from './table.js';

const WINDOWS_DRIVE = /^(?:[\\/]{2}(?:\?[\\/]UNC[\\/])?[^\\/]*(?:[\\/][^\\/]*)?|[^\\/]:)?/i;

export const pathFilters: FilterTable = {
  basename: ofText(baseName),
  dirname: ofText(folderName),
  normpath: ofText(normalPath),
  realpath: (input, args) => {
    const path = requirePath(input);
    return args.flag('strict') ? onFile('examine', path, () => realpathSync.native(path)) : realPath(path);
  },
  expanduser: ofText(expandUser),
  fileglob: ofText(globFiles),
  expandvars: ofText((path) =>
    path.replace(
      /\$(?:(\w+)|\{([^}]*)\})/g,
      (whole, bare?: string, braced?: string) => process.env[bare ?? braced ?? ''] ?? whole,
    ),
  ),
  splitext: ofText((path) => {
    const extension = /(?<=[^./][^/]*)\.[^./]*$/.exec(path)?.[0] ?? '';
    return tuple([path.slice(0, path.length - extension.length), extension]);
  }),
  relpath: (input, args) => {
    if (input === '') throw new UserError('the path is empty');
    return posix.relative(args.optionalText('start') ?? '.', requireText(input)) || '.';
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

function ofText(convert: (path: string) => Value): FilterBody {
  return (input) => convert(requirePath(input));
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
