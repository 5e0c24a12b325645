import { isUtf8 } from 'node:buffer';
import { randomBytes } from 'node:crypto';
import { UserError } from '../../errors/user-error.js';
import type { HostReader } from '../access.js';
import { sh, type Script } from '../script.js';
import type { ChecksumAlgorithm } from './inspect-options.js';
import { inBatches, operand } from './paths.js';
import { parseStatus, STATUS_FORMAT, type FileStatus } from './status.js';

/** One of many files that were looked at together. A link is described itself, unless that is said otherwise. */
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
  /** What could not be read, and why. */
  readonly unreadable: ReadonlyMap<string, string>;
}

export interface TreeOptions {
  readonly maxDepth?: number | undefined;
  /** `descend` goes into linked directories. `describe` also describes what each link leads to. */
  readonly links?: 'descend' | 'describe' | undefined;
}

/** Lists what is below a directory, with two processes. There are no entries if `root` is not a directory. */
export async function listTree(reader: HostReader, root: string, options: TreeOptions = {}): Promise<Tree> {
  const mark = newMark();
  const stat = options.links === 'describe' ? ['stat', '-L'] : ['stat'];
  const { stdout, stderr } = await walk(reader, root, options, sh`-exec ${stat} -c ${entryFormat(mark)} {} +`);
  const start = treePrefix(root);
  const shown = (path: string): string => path.slice(start.length - treePrefix(root, String).length);
  const entries = parseEntries(stdout, mark).map((entry) => ({
    ...entry,
    path: shown(entry.path),
    name: entry.path.slice(start.length),
  }));
  const complaints = stderr.toString().matchAll(/^(?:find|stat): (?:can(?:no|')t statx? )?'?(.*?)'?: ([^:\n]+)$/gm);
  return {
    entries,
    unreadable: new Map(
      Array.from(complaints, ([, path = '', why = '']) => [path === start ? root : shown(path), why]),
    ),
  };
}

/** The SHA-1 of each regular file below a directory, by its path below that. */
export async function treeChecksums(
  reader: HostReader,
  root: string,
  options: TreeOptions = {},
): Promise<Map<string, string>> {
  const { stdout } = await walk(reader, root, options, sh`-type f -exec sha1sum {} +`);
  const { length } = treePrefix(root);
  return new Map(parseChecksums(stdout).map(([path, checksum]) => [path.slice(length), checksum]));
}

/** The text of each link below a directory, by its path below that. */
export async function treeLinks(reader: HostReader, root: string): Promise<Map<string, string>> {
  const { stdout } = await walk(reader, root, {}, sh`-type l -exec sh -c ${PRINT_LINKS.text} sh {} +`);
  const { length } = treePrefix(root);
  return new Map(parseLinks(stdout).map(([path, target]) => [path.slice(length), target]));
}

/** The status of each of these paths that exists. */
export async function statuses(reader: HostReader, paths: readonly string[]): Promise<Map<string, FileStatus>> {
  const mark = newMark();
  return byPath(reader, paths, sh`stat -c ${entryFormat(mark)} "$@"`, (output) =>
    parseEntries(output, mark).map(({ path, status }) => [path, status]),
  );
}

/** The checksum of each of these paths that is a regular file and can be read. */
export function checksums(
  reader: HostReader,
  paths: readonly string[],
  algorithm: ChecksumAlgorithm = 'sha1',
): Promise<Map<string, string>> {
  // Reading a pipe or a device could take for ever.
  const script = sh`for f; do shift; [ ! -f "$f" ] || set -- "$@" "$f"; done; [ $# = 0 ] || ${`${algorithm}sum`} "$@"`;
  return byPath(reader, paths, script, parseChecksums);
}

/** The text of each of these paths that is a link. */
export function linkTargets(reader: HostReader, paths: readonly string[]): Promise<Map<string, string>> {
  return byPath(reader, paths, PRINT_LINKS, parseLinks);
}

const PRINT_LINKS = sh`for f; do [ ! -L "$f" ] || { printf '%s\0' "$f"; readlink -n "$f"; printf '\0'; }; done`;

const NOT_FOUND = 127;

async function walk(
  reader: HostReader,
  root: string,
  { maxDepth, links }: TreeOptions,
  action: Script,
): Promise<{ stdout: Buffer; stderr: Buffer }> {
  const start = treePrefix(root);
  const depth = maxDepth === undefined ? [] : ['-maxdepth', String(maxDepth)];
  const outcome = await reader.query(
    sh`[ ! -d ${start} ] || find ${links ? ['-L'] : []} ${start} -mindepth 1 ${depth} ${action}`,
  );
  if (outcome.code === NOT_FOUND) throw new UserError(`the host has no "find", which is needed to list ${root}`);
  return outcome;
}

/** With a final slash, `find` goes into a root that is a link. */
function treePrefix(root: string, spell: (path: string) => string = operand): string {
  return root === '' ? '' : spell(root.replace(/\/*$/, '/'));
}

async function byPath<Found>(
  reader: HostReader,
  paths: readonly string[],
  script: Script,
  parse: (output: Buffer) => (readonly [string, Found])[],
): Promise<Map<string, Found>> {
  const outcomes = await Promise.all(
    inBatches(paths).map((batch) => reader.query(sh`set -- ${batch.map(operand)}; ${script}`)),
  );
  const missing = outcomes.find(({ code }) => code === NOT_FOUND);
  if (missing) throw new UserError(missing.stderr.toString().trim());
  const found = new Map(outcomes.flatMap(({ stdout }) => parse(stdout)));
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

function entryFormat(mark: string): string {
  return `${mark}${STATUS_FORMAT}/%n`;
}

function parseEntries(output: Buffer, mark: string): Entry[] {
  return output
    .toString('latin1')
    .split(mark)
    .slice(1)
    .map((text) => {
      const slash = text.indexOf('/');
      const status = parseStatus(Buffer.from(text.slice(0, slash), 'latin1').toString());
      const bytes = Buffer.from(text.slice(slash + 1, -1), 'latin1');
      const path = bytes.toString();
      return { path, status, word: isUtf8(bytes) ? sh`${path}` : wordOfBytes(bytes) };
    });
}

function wordOfBytes(bytes: Buffer): Script {
  return sh`"$(printf ${Array.from(bytes, (byte) => `\\${byte.toString(8).padStart(3, '0')}`).join('')})"`;
}

const UNESCAPED: Readonly<Record<string, string>> = { n: '\n', r: '\r' };

/** coreutils escapes an awkward name, and starts its line with a backslash. BusyBox prints it as it is. */
function parseChecksums(output: Buffer): [string, string][] {
  const found = output.toString().matchAll(/(\\?)([\da-f]{32,}) [ *](.*?)\n(?=\\?[\da-f]{32,} [ *]|$)/gs);
  return Array.from(found, ([, escaped, checksum = '', name = '']) => [
    escaped ? name.replace(/\\(.)/g, (_, letter: string) => UNESCAPED[letter] ?? letter) : name,
    checksum,
  ]);
}

function parseLinks(output: Buffer): [string, string][] {
  return Array.from(output.toString().matchAll(/([^\0]*)\0([^\0]*)\0/g), ([, path = '', text = '']) => [path, text]);
}
