import { isUtf8 } from 'node:buffer';
import { randomBytes } from 'node:crypto';
import { UserError } from '../../errors/user-error.js';
import type { CommandResult, HostReader } from '../access.js';
import { succeeded } from '../command-result.js';
import { sh, type Script } from '../script.js';
import { chooseChecksumProgram } from './checksum-program.js';
import type { ChecksumAlgorithm } from './inspect-options.js';
import { inBatches, operand } from './paths.js';
import { HAS_GNU_STAT, parseStatus, STATUS_FORMATS, withStat, type FileStatus, type StatFormats } from './status.js';

/** One of many files that were inspected together. A symlink is described itself, unless that is said otherwise. */
export interface Entry {
  readonly path: string;
  /** The path for a script. It is right even if the name is not UTF-8. */
  readonly word: Script;
  readonly status: FileStatus;
}

export interface TreeEntry extends Entry {
  /** The path below the root. */
  readonly name: string;
}

export interface Tree {
  /** A directory comes before what it holds. The root is not among them. */
  readonly entries: readonly TreeEntry[];
  /** The directories that the user may not read. */
  readonly unreadable: readonly string[];
  /** What `find` said, if entries are missing for another reason, as when a file vanished meanwhile. */
  readonly error: string | undefined;
}

export interface TreeOptions {
  readonly maxDepth?: number | undefined;
  /** `descend` goes into symlinked directories. `describe` also describes what each symlink leads to. */
  readonly links?: 'descend' | 'describe' | undefined;
  /** Patterns of `find -name`. What matches none of them is left out, unless it is a directory. */
  readonly names?: readonly string[] | undefined;
}

/** Lists what is below a directory, with two processes. There are no entries if `root` is not a directory. */
export async function listTree(reader: HostReader, root: string, options: TreeOptions = {}): Promise<Tree> {
  const { links, names } = options;
  const mark = newMark();
  const { gnu, bsd } = entryFormats(mark);
  const stat = links === 'describe' ? ['stat', '-L'] : ['stat'];
  const chosen = names ? ['(', '-type', 'd', ...names.flatMap((name) => ['-o', '-name', name]), ')'] : [];
  const list = (format: readonly string[]): Script => sh`${find(root, options)} ${chosen} -exec ${stat} ${format} {} +`;
  const start = treePrefix(root);
  const result = await reader.query(sh`[ -d ${start} ] || exit ${NO_DIRECTORY}
[ -r ${start} ] && [ -x ${start} ] || exit ${UNREADABLE}
${list(['-c', gnu])} || { code=$?; ! ${HAS_GNU_STAT} || exit $code; ${list(['-f', bsd])}; }`);
  if (result.code === NO_DIRECTORY) return { entries: [], unreadable: [], error: undefined };
  if (result.code === UNREADABLE) return { entries: [], unreadable: [root], error: undefined };

  // The root comes first. It shows that `find` and `stat` work, even if they missed something below it.
  const [first, ...below] = parseEntries(result.stdout, mark);
  if (result.code > 1 || !first) succeeded({ ...result, code: result.code || 1 }, `listing ${root}`);
  const entries = below.map((entry) => {
    const name = nameBelow(start, entry.path);
    return { ...entry, path: treePrefix(root, String) + name, name };
  });
  if (result.code === 0) return { entries, unreadable: [], error: undefined };
  const unreadable = await unreadableDirectories(reader, entries, options);
  return { entries, unreadable, error: unreadable.length > 0 ? undefined : result.stderr.toString().trim() };
}

/** The entries of a tree that must have been listed whole. */
export function allEntries({ entries, unreadable, error }: Tree, root: string): readonly TreeEntry[] {
  if (unreadable.length > 0) throw new UserError(`cannot read ${unreadable[0]}: Permission denied`);
  if (error !== undefined) throw new UserError(`listing ${root} failed: ${error}`);
  return entries;
}

/** The last names of all the entries, which cost no `stat`. It says nothing of errors, so use it beside `listTree`. */
export async function treeNames(reader: HostReader, root: string, options: TreeOptions): Promise<string[]> {
  const { stdout } = await reader.query(sh`${find(root, options)} -mindepth 1 -print0`);
  const paths = stdout.toString().split('\0').slice(0, -1);
  return paths.map((path) => path.slice(path.lastIndexOf('/') + 1));
}

/** The SHA-1 of each regular file below a directory, by its path below that. */
export async function treeChecksums(
  reader: HostReader,
  root: string,
  options: TreeOptions = {},
): Promise<Map<string, string>> {
  const script = sh`${chooseChecksumProgram('sha1')}; ${find(root, options)} -type f -exec $checksum {} +`;
  return byName(reader, root, script, parseChecksums);
}

/** The target of each symlink below a directory, by its path below that. */
export function treeLinks(reader: HostReader, root: string): Promise<Map<string, string>> {
  return byName(reader, root, sh`${find(root, {})} -type l -exec sh -c ${PRINT_LINKS.text} sh {} +`, parseLinks);
}

/** The status of each of these paths that exists. */
export async function statuses(reader: HostReader, paths: readonly string[]): Promise<Map<string, FileStatus>> {
  const mark = newMark();
  const existing = keepOnly(sh`[ -e "$f" ] || [ -L "$f" ]`);
  const script = withStat((format) => sh`${existing}; [ $# = 0 ] || stat ${format} "$@"`, entryFormats(mark));
  return byPath(reader, paths, script, (output) =>
    parseEntries(output, mark).map(({ path, status }) => [path, status]),
  );
}

/** The checksum of each of these paths that is a regular file and can be read. */
export function checksums(
  reader: HostReader,
  paths: readonly string[],
  algorithm: ChecksumAlgorithm = 'sha1',
): Promise<Map<string, string>> {
  // Reading a pipe or a device could take for ever. The second try is for a file that vanished meanwhile.
  const attempt = sh`{ ${keepOnly(sh`[ -f "$f" ] && [ -r "$f" ]`)}; [ $# = 0 ] || $checksum "$@"; }`;
  const script = sh`${chooseChecksumProgram(algorithm)}; ${attempt} 2>/dev/null || ${attempt}`;
  return byPath(reader, paths, script, parseChecksums);
}

/** The target of each of these paths that is a symlink. */
export function linkTargets(reader: HostReader, paths: readonly string[]): Promise<Map<string, string>> {
  return byPath(reader, paths, PRINT_LINKS, parseLinks);
}

const PRINT_LINKS = sh`for f; do [ ! -L "$f" ] || { printf '%s\0' "$f"; readlink -n "$f" || exit; printf '\0'; }; done`;

/** The exit code of a query about a tree whose root is no directory. */
export const NO_DIRECTORY = 70;
const UNREADABLE = 71;

function find(root: string, { maxDepth, links }: TreeOptions): Script {
  const depth = maxDepth === undefined ? [] : ['-maxdepth', String(maxDepth)];
  return sh`find ${links ? ['-L'] : []} ${treePrefix(root)} ${depth}`;
}

/** With a final slash, `find` goes into a root that is a symlink. */
function treePrefix(root: string, spell: (path: string) => string = operand): string {
  return root === '' ? '' : spell(root.replace(/\/*$/, '/'));
}

/** BSD's `find` adds a slash even to a root that ends in one. */
function nameBelow(start: string, path: string): string {
  return path.slice(start.length + Number(path[start.length] === '/'));
}

/** Drops each positional parameter `$f` that fails the test. */
function keepOnly(test: Script): Script {
  return sh`for f; do shift; if ${test}; then set -- "$@" "$f"; fi; done`;
}

async function unreadableDirectories(
  reader: HostReader,
  entries: readonly TreeEntry[],
  { maxDepth = Infinity }: TreeOptions,
): Promise<string[]> {
  const entered = entries.filter(
    ({ name, status }) => status.type === 'directory' && name.split('/').length < maxDepth,
  );
  const script = sh`for f; do [ ! -d "$f" ] || { [ -r "$f" ] && [ -x "$f" ]; } || printf '%s\0\0' "$f"; done`;
  const paths = entered.map(({ path }) => path);
  return [...(await byPath(reader, paths, script, parseLinks)).keys()];
}

type Parser<Found> = (output: Buffer) => (readonly [path: string, Found])[];

async function byName<Found>(
  reader: HostReader,
  root: string,
  script: Script,
  parse: Parser<Found>,
): Promise<Map<string, Found>> {
  const start = treePrefix(root);
  const result = await reader.query(sh`[ -d ${start} ] || exit ${NO_DIRECTORY}; ${script}`);
  if (result.code === NO_DIRECTORY) return new Map();
  const { stdout } = succeeded(result, `reading ${root}`);
  return new Map(parse(stdout).map(([path, found]) => [nameBelow(start, path), found]));
}

async function byPath<Found>(
  reader: HostReader,
  paths: readonly string[],
  script: Script,
  parse: Parser<Found>,
): Promise<Map<string, Found>> {
  const query = async (batch: readonly string[]): Promise<CommandResult> =>
    succeeded(await reader.query(sh`set -- ${batch.map(operand)}; ${script}`), 'inspecting files');
  const results = await Promise.all(inBatches(paths).map(query));
  const found = new Map(results.flatMap(({ stdout }) => parse(stdout)));
  return new Map(
    paths.flatMap((path) => {
      const value = found.get(operand(path));
      return value === undefined ? [] : [[path, value] as const];
    }),
  );
}

/** BusyBox's `stat` cannot print NUL, so a mark that no name holds tells where an entry starts. */
function newMark(): string {
  return `/${randomBytes(6).toString('hex')}/`;
}

function entryFormats(mark: string): StatFormats {
  return { gnu: `${mark}${STATUS_FORMATS.gnu}/%n`, bsd: `${mark}${STATUS_FORMATS.bsd}/%N` };
}

function parseEntries(output: Buffer, mark: string): Entry[] {
  const isText = isUtf8(output);
  const decoded = (text: string): string => (isText ? text : Buffer.from(text, 'latin1').toString());
  return output
    .toString(isText ? 'utf8' : 'latin1')
    .split(mark)
    .slice(1)
    .map((text) => {
      const slash = text.indexOf('/');
      const printed = text.slice(slash + 1, -1);
      const path = decoded(printed);
      const word = path === printed ? sh`${path}` : wordOfBytes(Buffer.from(printed, 'latin1'));
      return { path, status: parseStatus(decoded(text.slice(0, slash))), word };
    });
}

function wordOfBytes(bytes: Buffer): Script {
  if (isUtf8(bytes)) return sh`${bytes.toString()}`;
  return sh`"$(printf ${Array.from(bytes, (byte) => `\\${byte.toString(8).padStart(3, '0')}`).join('')})"`;
}

const UNESCAPED: Readonly<Record<string, string>> = { n: '\n', r: '\r' };

/** coreutils escapes an awkward name, and starts its line with a backslash. BusyBox prints it as it is. */
function parseChecksums(output: Buffer): [string, string][] {
  const found = output.toString().matchAll(/(\\?)([\da-f]{32,}) [ *]?(.*?)\n(?=\\?[\da-f]{32,} |$)/gs);
  return Array.from(found, ([, escaped, checksum = '', name = '']) => [
    escaped ? name.replace(/\\(.)/g, (_, letter: string) => UNESCAPED[letter] ?? letter) : name,
    checksum,
  ]);
}

function parseLinks(output: Buffer): [string, string][] {
  return Array.from(output.toString().matchAll(/([^\0]*)\0([^\0]*)\0/g), ([, path = '', text = '']) => [path, text]);
}
