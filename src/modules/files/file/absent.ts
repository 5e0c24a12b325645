import type { HostReader } from '../../../host/access.js';
import { inspectFile, type InspectedFile } from '../../../host/files/inspect.js';
import { listTree, statuses } from '../../../host/files/listing.js';
import { withoutFinalSlash } from '../../../host/files/paths.js';
import { firstIsAtomic, runSteps, step } from '../../../host/files/steps.js';
import { sh } from '../../../host/script.js';
import { dict, type Fields } from '../../../values/value.js';
import { ModuleFailure, type Plan, type TaskContext } from '../../module.js';
import { inspectedFields, stateOf } from '../path-fields.js';
import { wordOf } from './work.js';

export interface AbsentState {
  readonly state: 'absent';
  readonly file: InspectedFile;
  /** What a directory holds, if a diff will show it. */
  readonly content: Fields | undefined;
}

export async function inspectAbsent(path: string, reader: HostReader, task: TaskContext): Promise<AbsentState> {
  const file = await inspectFile(reader, withoutFinalSlash(path));

  const listed = task.wantsDiff && file.status?.type === 'directory';
  return { state: 'absent', file, content: listed ? await contentOf(path, reader) : undefined };
}

export function planAbsent(path: string, { file, content }: AbsentState): Plan {
  const result = { path, state: 'absent' };
  if (file.accessError) throw new ModuleFailure(`cannot tell whether ${path} exists: ${file.accessError}`, { path });
  // With a final slash a path names a directory only.
  if (!file.status || (path.endsWith('/') && !file.leadsToDirectory)) return { result, changes: [] };
  if (path.endsWith('/') && file.isLink)
    throw new ModuleFailure(`rmtree failed: ${path} leads through a symlink`, { path });
  if (/^\/+$/.test(path)) throw new ModuleFailure('refusing to remove /', { path });

  const isDirectory = file.status.type === 'directory';
  const removal = isDirectory
    ? [step(sh`rm -rf ${wordOf(file)}`, 'rmtree failed')]
    : firstIsAtomic([step(sh`rm -f ${wordOf(file)}`, 'unlinking failed')]);
  const diff = {
    before: dict({ path, state: stateOf(file.status), path_content: content }),
    after: dict(result),
  };
  return {
    result: { ...result, diff },
    changes: [
      {
        summary: `remove ${path}`,
        diff,
        predict: () => inspectedFields(file),
        apply: async (writer) => void (await runSteps(writer, removal)),
      },
    ],
  };
}

/** A link to a directory counts among the directories. */
async function contentOf(folder: string, reader: HostReader): Promise<Fields> {
  const { entries } = await listTree(reader, folder);
  const links = entries.filter(({ status }) => status.type === 'link');
  const entered = await statuses(
    reader,
    links.map(({ path }) => `${path}/.`),
  );
  const paths = (directories: boolean): string[] =>
    entries
      .filter(({ path, status }) => (status.type === 'directory' || entered.has(`${path}/.`)) === directories)
      .map(({ path }) => path);
  return { directories: paths(true), files: paths(false) };
}
