import { posix } from 'node:path';
import type { HostReader } from '../../../host/access.js';
import { stdoutText, succeeded } from '../../../host/command-result.js';
import { checksums, listTree, treeNames, type Tree, type TreeEntry } from '../../../host/files/listing.js';
import { operand } from '../../../host/files/paths.js';
import { sh } from '../../../host/script.js';
import { defineModule, ModuleFailure, type TaskContext } from '../../module.js';
import { searchContent } from './find-content.js';
import { FIND_ARGUMENTS, findCriteria, hasName, patternsForHost, type FindArguments } from './find-criteria.js';
import { statusFields } from './status-fields.js';

export const find = defineModule({
  name: 'ansible.builtin.find',
  args: FIND_ARGUMENTS,

  async inspect(args, reader, task) {
    const { limit, contains } = args;
    if (limit !== undefined && limit <= 0) throw new ModuleFailure(`limit cannot be ${limit} (use None for unlimited)`);
    const accepts = findCriteria(args);
    const [now, ...walks] = await Promise.all([
      args.age === undefined ? 0 : hostTime(reader),
      ...args.paths.map((path) => walk(path, args, reader, task)),
    ]);
    const listed = walks.flatMap(({ entries }) => entries);
    const candidates = await task.evaluate(() =>
      listed.filter((entry) => isWithinDepth(entry, args) && accepts(entry, now)),
    );
    const searches = contains !== undefined && args.file_type === 'file';
    const searched = searches ? await searchContent(candidates, contains, args, reader, task) : undefined;
    const matches = (searched?.found ?? candidates).slice(0, limit);
    const skipped = new Map(walks.flatMap(({ root, error }) => (error === undefined ? [] : [[root, error]])));
    for (const [entry, fault] of searched?.faults ?? []) skipped.set(entry.root, fault);
    const summed = args.get_checksum ? matches.filter(({ status }) => status.type === 'file') : [];
    const sums = await checksums(
      reader,
      summed.map(({ path }) => path),
      args.checksum_algorithm,
    );
    return {
      examined: walks.reduce((sum, { examined }) => sum + examined, 0),
      matches,
      sums,
      skipped,
      unreadable: walks.flatMap(({ unreadable }) => unreadable.map((path) => [path, 'Permission denied'] as const)),
    };
  },

  plan({ limit }, { examined, matches, sums, skipped, unreadable }) {
    const files = matches.map(({ path, status }) => ({
      ...statusFields(path, status),
      pw_name: status.owner ?? '',
      gr_name: status.group ?? '',
      checksum: sums.get(path),
    }));
    const finished = matches.length === limit ? 'Limit of matches reached' : 'All paths examined';
    const msg = skipped.size > 0 ? 'Not all paths examined, check warnings for details' : finished;
    return {
      result: {
        files,
        msg,
        matched: BigInt(files.length),
        examined: BigInt(examined),
        skipped_paths: new Map([...skipped, ...unreadable]),
      },
      changes: [],
      warnings: Array.from(skipped, ([path, reason]) => `Skipped '${path}' path due to this access issue: ${reason}`),
    };
  },
});

/** BusyBox gives whole seconds, here and in a file's times. So does BSD here. */
async function hostTime(reader: HostReader): Promise<number> {
  return Number.parseFloat(stdoutText(succeeded(await reader.query(['date', '+%s.%N']), "reading the host's time")));
}

interface Walk extends Tree {
  readonly root: string;
  readonly entries: readonly (TreeEntry & { readonly root: string })[];
  /** This also counts what the host left out for its name. */
  readonly examined: number;
}

async function walk(root: string, args: FindArguments, reader: HostReader, task: TaskContext): Promise<Walk> {
  const { recurse, depth, follow, patterns } = args;
  // Ansible counts one level more as examined than it matches.
  const maxDepth = recurse ? (depth ? depth + 1 : undefined) : 1;
  const options = { maxDepth, links: follow ? 'descend' : undefined } as const;
  const naming = patterns.length > 0 ? treeNames(reader, root, options) : undefined;
  const list = (names?: readonly string[]): Promise<Tree> =>
    listTree(reader, root, { ...options, names: names && patternsForHost(names) });
  // The host's `find` knows no regular expression of Python's, so it is given the names that match.
  const listMatching = async (names: readonly string[]): Promise<Tree> =>
    list(await task.evaluate(() => [...new Set(names)].filter((name) => hasName(name, args))));
  const [{ code }, names, { entries, unreadable, error }] = await Promise.all([
    reader.query(sh`[ -d ${operand(root)} ]`),
    naming,
    naming && args.use_regex ? naming.then(listMatching) : list(naming && patterns),
  ]);
  return {
    root,
    entries: inWalkOrder(entries).map((entry) => ({ ...entry, root })),
    examined: (names ?? entries).length,
    unreadable,
    error: code === 0 ? error : `'${root}' is not a directory`,
  };
}

function isWithinDepth({ name }: TreeEntry, { depth }: FindArguments): boolean {
  return !depth || name.split('/').length <= depth;
}

/** Ansible's order: a directory's files, then its directories, then what each of those holds. */
function inWalkOrder(entries: readonly TreeEntry[]): TreeEntry[] {
  const children = new Map<string, TreeEntry[]>([['.', []]]);
  for (const entry of entries) {
    children.get(posix.dirname(entry.name))?.push(entry);
    if (entry.status.type !== 'file') children.set(entry.name, []);
  }
  const isDirectory = ({ status }: TreeEntry): number => Number(status.type === 'directory');
  return [...children.values()].flatMap((siblings) => siblings.sort((a, b) => isDirectory(a) - isDirectory(b)));
}
