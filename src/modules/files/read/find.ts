import { posix } from 'node:path';
import type { HostReader } from '../../../host/access.js';
import { checksums, listTree, type TreeEntry } from '../../../host/files/listing.js';
import { operand } from '../../../host/files/paths.js';
import { sh } from '../../../host/script.js';
import { defineModule, ModuleFailure } from '../../module.js';
import { searchContent } from './find-content.js';
import { FIND_ARGUMENTS, findCriteria, type FindArguments } from './find-criteria.js';
import { statusFields } from './status-fields.js';

export const find = defineModule({
  name: 'ansible.builtin.find',
  args: FIND_ARGUMENTS,

  async inspect(args, reader) {
    const { limit, contains } = args;
    if (limit !== undefined && limit <= 0) throw new ModuleFailure(`limit cannot be ${limit} (use None for unlimited)`);
    const accepts = findCriteria(args);
    const [now, ...walks] = await Promise.all([
      args.age === undefined ? 0 : hostTime(reader),
      ...args.paths.map((path) => walk(path, args, reader)),
    ]);
    const examined = walks.flatMap(({ entries }) => entries);
    const candidates = examined.filter((entry) => isWithinDepth(entry, args) && accepts(entry, now));
    const searches = contains !== undefined && args.file_type === 'file';
    const searched = searches ? await searchContent(candidates, contains, args, reader) : undefined;
    const matches = (searched?.found ?? candidates).slice(0, limit);
    const skipped = new Map(
      walks.flatMap(({ root, isDirectory }) => (isDirectory ? [] : [[root, `'${root}' is not a directory`]])),
    );
    for (const [entry, fault] of searched?.faults ?? []) skipped.set(entry.root, fault);
    const summed = args.get_checksum ? matches.filter(({ status }) => status.type === 'file') : [];
    const sums = await checksums(
      reader,
      summed.map(({ path }) => path),
      args.checksum_algorithm,
    );
    return {
      examined: examined.length,
      matches,
      sums,
      skipped,
      unreadable: walks.flatMap((found) => [...found.unreadable]),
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

/** BusyBox gives whole seconds, here and in a file's times. */
async function hostTime(reader: HostReader): Promise<number> {
  return Number.parseFloat((await reader.query(['date', '+%s.%N'])).stdout.toString());
}

interface Walk {
  readonly root: string;
  readonly isDirectory: boolean;
  readonly entries: readonly (TreeEntry & { readonly root: string })[];
  readonly unreadable: ReadonlyMap<string, string>;
}

async function walk(root: string, { recurse, depth, follow }: FindArguments, reader: HostReader): Promise<Walk> {
  // Ansible counts one level more as examined than it matches.
  const maxDepth = recurse ? (depth ? depth + 1 : undefined) : 1;
  const [{ code }, { entries, unreadable }] = await Promise.all([
    reader.query(sh`[ -d ${operand(root)} ]`),
    listTree(reader, root, { maxDepth, links: follow ? 'descend' : undefined }),
  ]);
  return {
    root,
    isDirectory: code === 0,
    entries: inWalkOrder(entries).map((entry) => ({ ...entry, root })),
    unreadable,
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
