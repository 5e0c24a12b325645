import type { HostReader, HostWriter } from '../../../host/access.js';
import { inspectFile, type InspectedFile } from '../../../host/files/inspect.js';
import { stdoutText, succeeded } from '../../../host/command-result.js';
import { sh } from '../../../host/script.js';
import { arg, type ArgumentsOf } from '../../arguments.js';
import { assignments } from '../../facts/text.js';
import { FILE_ATTRIBUTE_ARGUMENTS } from '../../files/attributes.js';
import { planRemoval, writeChange } from '../../files/plan-content.js';
import { defineModule, type Change, type TaskContext } from '../../module.js';
import { DEFAULT_LOCK_SECONDS, UPDATE_ARGUMENTS } from '../apt/arguments.js';
import { updateCache } from '../apt/cache.js';
import { parsePpa, ppaFileName, ppaKeyChange, ppaSource, type Ppa } from './ppa.js';
import * as lines from './source-lines.js';

const ARGUMENTS = {
  ...UPDATE_ARGUMENTS,
  repo: arg.string(),
  state: arg.oneOf('absent', 'present').default('present'),
  mode: FILE_ATTRIBUTE_ARGUMENTS.mode,
  filename: arg.string().optional(),
  codename: arg.string().optional(),
  update_cache: arg.boolean().alias('update-cache').default(true),
  validate_certs: arg.boolean().default(true),
  // Nothing here needs python3-apt, so it is never installed.
  install_python_apt: arg.boolean().default(true),
};
type RepositoryArguments = ArgumentsOf<typeof ARGUMENTS>;

/** A file with its new content. An empty one is removed. */
interface Edit {
  readonly file: InspectedFile;
  readonly content: string;
}

const FOLDER = '/etc/apt/sources.list.d';
const DEFAULT_MODE = 0o644;

// Latin-1 gives every byte a character of its own, so lines that are not ours come back as they were.
const BYTES = 'latin1';

export const aptRepository = defineModule({
  name: 'ansible.builtin.apt_repository',
  args: ARGUMENTS,

  async inspect(args, reader, { reapply }) {
    const [lists, ppa] = await Promise.all([readLists(reader), readPpa(reader, args)]);
    const source = ppa ? ppaSource(ppa) : lines.parseSource(args.repo);
    const name = args.filename ?? (ppa ? ppaFileName(ppa) : lines.fileNameFor(source));
    const ownPath = `${name.includes('/') ? '' : `${FOLDER}/`}${name}.list`;
    const contents = newContents(lists, Buffer.from(source).toString(BYTES), args.state, ownPath);
    const edits = [...contents]
      .filter(([path, content]) => content !== lists.get(path) || (reapply && args.state === 'present'))
      .map(async ([path, content]) => ({
        file: await inspectFile(reader, path, { content: true, follow: true }),
        content,
      }));
    return { ppa, edits: await Promise.all(edits) };
  },

  plan(args, { ppa, edits }, task) {
    const paths = (wanted: (edit: Edit) => boolean): string[] => edits.filter(wanted).map(({ file }) => file.path);
    const result = {
      repo: args.repo,
      state: args.state,
      sources_added: paths(({ file }) => !file.status),
      sources_removed: paths(({ content }) => content === ''),
    };
    if (edits.length === 0) return { result, changes: [] };
    const changes = [
      ...(ppa && args.state === 'present' ? [ppaKeyChange(ppa, args.validate_certs)] : []),
      ...edits.flatMap(({ file, content }) => editChanges(file, Buffer.from(content, BYTES), args, task)),
      ...(args.update_cache ? [updateChange(edits, args, task)] : []),
    ];
    return { result, changes };
  },
});

async function readLists(reader: HostReader): Promise<Map<string, string>> {
  const outcome = await reader.query(sh`for list in /etc/apt/sources.list ${FOLDER}/*.list; do
    [ ! -f "$list" ] || { printf '%s\0' "$list"; cat "$list" || exit; printf '\0'; }
  done`);
  const { stdout } = succeeded(outcome, "reading apt's sources");
  const pairs = stdout.toString(BYTES).matchAll(/([^\0]+)\0([^\0]*)\0/g);
  return new Map(Array.from(pairs, ([, path = '', content = '']) => [Buffer.from(path, BYTES).toString(), content]));
}

async function readPpa(reader: HostReader, { repo, codename }: RepositoryArguments): Promise<Ppa | undefined> {
  if (!repo.startsWith('ppa:')) return undefined;
  if (codename) return parsePpa(repo, codename);
  const release = assignments(
    stdoutText(succeeded(await reader.query(['cat', '/etc/os-release']), 'reading /etc/os-release')),
  );
  return parsePpa(repo, release.get('UBUNTU_CODENAME') ?? release.get('VERSION_CODENAME'));
}

/** A source that some file has, even as a comment, is dealt with there. */
function newContents(
  lists: ReadonlyMap<string, string>,
  source: string,
  state: string,
  ownPath: string,
): Map<string, string> {
  const holders = [...lists].filter(([, content]) => lines.mentions(content, source));
  if (state === 'absent')
    return new Map(holders.map(([path, content]) => [path, lines.withoutSource(content, source)]));
  if (holders.length === 0) return new Map([[ownPath, lines.withSourceAdded(lists.get(ownPath) ?? '', source)]]);
  return new Map(holders.map(([path, content]) => [path, lines.withSourceEnabled(content, source)]));
}

function editChanges(file: InspectedFile, content: Buffer, args: RepositoryArguments, task: TaskContext): Change[] {
  if (content.length === 0) return planRemoval(file);
  const mode = file.status ? undefined : (args.mode ?? DEFAULT_MODE);
  return [writeChange(file, content, { mode, makeParents: true }, task)];
}

/** A source that apt cannot use would break every later update, so it is taken back. */
function updateChange(edits: readonly Edit[], args: RepositoryArguments, task: TaskContext): Change {
  return {
    summary: 'update the lists of packages',
    async apply(writer) {
      try {
        await updateCache(writer, args, { lockSeconds: DEFAULT_LOCK_SECONDS, signal: task.signal });
      } catch (error) {
        for (const { file } of edits) await restore(writer, file, args, task);
        throw error;
      }
    },
  };
}

async function restore(
  writer: HostWriter,
  old: InspectedFile,
  args: RepositoryArguments,
  task: TaskContext,
): Promise<void> {
  const now = await inspectFile(writer, old.path);
  const changes = editChanges(now, old.content ?? Buffer.alloc(0), { ...args, mode: old.status?.mode }, task);
  for (const change of changes) await change.apply(writer);
}
