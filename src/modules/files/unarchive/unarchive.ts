import { posix } from 'node:path';
import type { HostReader, HostWriter } from '../../../host/access.js';
import { inspectFile, type InspectedFile } from '../../../host/files/inspect.js';
import { statuses } from '../../../host/files/listing.js';
import { operand, pathInside } from '../../../host/files/paths.js';
import { Scratch, scratchOnly, temporaryRoot } from '../../../host/files/scratch.js';
import { reportedStatus, reportStatus, runSteps } from '../../../host/files/steps.js';
import { stdoutText } from '../../../host/command-result.js';
import { sh, type Script } from '../../../host/script.js';
import type { Fields } from '../../../values/value.js';
import { rule } from '../../argument-rules.js';
import { defineModule, ModuleFailure, type Change, type TaskContext } from '../../module.js';
import { requireAccounts, wantsAttributes } from '../attributes.js';
import { bulkAttributeSteps, withLabels } from '../bulk-attributes.js';
import { beforeAnyChange } from '../failure.js';
import { inspectedFields, pathFields } from '../path-fields.js';
import type { Comparison } from './archive.js';
import { UNARCHIVE_ARGUMENTS, type UnarchiveArguments } from './arguments.js';
import { compareByBusyBoxTar } from './busybox-tar.js';
import { compareByGnuTar } from './gnu-tar.js';
import { inspectSource, stageArchive, type ArchiveSource } from './source.js';
import { compareZip } from './zip.js';

interface State {
  readonly root: InspectedFile;
  readonly source: ArchiveSource;
  readonly temporary: string;
  readonly warnings: readonly string[];
}

/** An archive can be compared only once it is on the host, so the one change may turn out to be none. */
export const unarchive = defineModule({
  name: 'ansible.builtin.unarchive',
  args: UNARCHIVE_ARGUMENTS,
  rules: [rule.exclusive('include', 'exclude'), rule.exclusive('copy', 'remote_src')],

  async inspect(args, reader, task): Promise<State | undefined> {
    const { creates, dest } = args;
    if (creates && !task.reapply && (await reader.query(sh`[ -e ${operand(creates)} ]`)).code === 0) return undefined;
    const [root, temporary, source, warnings] = await Promise.all([
      inspectFile(reader, dest, { follow: true, wanted: args }),
      temporaryRoot(reader),
      inspectSource(args, reader, task),
      destinationWarnings(dest, reader),
    ]);
    if (!root.leadsToDirectory) throw new ModuleFailure(`dest '${dest}' must be an existing dir`);
    requireAccounts(root, args);
    return { root, source, temporary, warnings };
  },

  plan(args, state, task) {
    if (!state) return { result: { skipped: true, msg: `skipped, since ${args.creates} exists` }, changes: [] };
    const change: Change = {
      summary: `unpack ${args.src} into ${args.dest}`,
      opaque: true,
      predict: (reader) => withScratch(args, state, scratchOnly(reader), task),
      apply: (writer) => withScratch(args, state, writer, task),
    };
    return {
      result: { dest: args.dest, src: args.src, ...inspectedFields(state.root) },
      changes: [change],
      warnings: state.warnings,
    };
  },
});

async function destinationWarnings(dest: string, reader: HostReader): Promise<string[]> {
  if (dest.startsWith('/')) return [];
  const folder = stdoutText(await reader.query(sh`printf %s "$PWD"`));
  return [`Relative destination path '${dest}' was resolved to absolute path '${posix.resolve(folder, dest)}'.`];
}

async function withScratch(
  args: UnarchiveArguments,
  state: State,
  host: HostWriter,
  task: TaskContext,
): Promise<Fields> {
  const scratch = new Scratch(host, state.temporary);
  try {
    const comparison = await beforeAnyChange(compare(args, state.source, scratch, task));
    if (!comparison) return { changed: false, skipped: true, msg: NO_CHECK_MODE };
    return await unpack(args, state, comparison, host, task);
  } finally {
    await scratch.remove();
  }
}

async function compare(
  args: UnarchiveArguments,
  source: ArchiveSource,
  scratch: Scratch,
  { checkMode }: TaskContext,
): Promise<Comparison | undefined> {
  const archive = await stageArchive(args, source, scratch);
  if (archive.handler === 'ZipArchive') return compareZip(args, archive, scratch);
  if (checkMode) return undefined;
  return (archive.gnuTar ? compareByGnuTar : compareByBusyBoxTar)(args, archive, scratch);
}

const NO_CHECK_MODE = 'remote module (ansible.legacy.unarchive) does not support check mode when using gtar';

async function unpack(
  args: UnarchiveArguments,
  { root }: State,
  comparison: Comparison,
  host: HostWriter,
  { checkMode, reapply, wantsDiff }: TaskContext,
): Promise<Fields> {
  const { handler, files, members, itemized } = comparison;
  const extracts = comparison.differs || reapply;
  const fields = {
    handler,
    files: args.list_files ? files : undefined,
    diff: wantsDiff && itemized ? { prepared: itemized } : undefined,
  };
  const extracted = extracts && !checkMode ? await extract(args, comparison, host) : undefined;
  const steps = await attributeSteps(args, root, members, host);
  const changed = extracts || steps.length > 0;
  if (checkMode || !changed) return { ...fields, changed };
  const status = reportedStatus(await runSteps(host, [...steps, reportStatus(root.path)]));
  return { ...fields, ...pathFields(status), extract_results: extracted };
}

async function extract(
  { src, dest }: UnarchiveArguments,
  { extraction }: Comparison,
  host: HostWriter,
): Promise<Fields> {
  const { code, stdout, stderr } = await host.run(extraction.script);
  const results = { cmd: extraction.shown, rc: BigInt(code), out: stdout.toString(), err: stderr.toString() };
  if (code !== 0)
    throw new ModuleFailure(`failed to unpack ${src} to ${dest}: ${results.err.trim()}`, { extract_results: results });
  return results;
}

/** As in Ansible, a member's topmost folder counts as a member, also where the archive has no entry for it. */
async function attributeSteps(
  args: UnarchiveArguments,
  root: InspectedFile,
  members: readonly string[],
  reader: HostReader,
): Promise<Script[]> {
  if (!wantsAttributes(args)) return [];
  const names = members
    .map((name) => name.split('/').filter(Boolean))
    .filter((parts) => parts.length > 0 && !parts.includes('..'));
  const paths = new Set(names.flatMap((parts) => [parts.join('/'), ...parts.slice(0, 1)]));
  const found = await statuses(
    reader,
    [...paths].map((name) => pathInside(root.path, name)),
  );
  const entries = Array.from(found, ([path, status]) => ({ word: sh`${operand(path)}`, path, status }));
  return bulkAttributeSteps(await withLabels(entries, root, args, reader), root, args);
}
