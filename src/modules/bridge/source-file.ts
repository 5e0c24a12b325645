import { basename, posix } from 'node:path';
import type { HostReader } from '../../host/access.js';
import { stdoutText, succeeded } from '../../host/command-result.js';
import { sh } from '../../host/script.js';
import { findFile, requireFile } from '../../template/search-path.js';
import { toBoolean } from '../arguments.js';
import type { TaskContext } from '../module.js';
import type { BridgedLocation } from '../resolve.js';
import { makeScratchFolder, withHome } from '../shell-paths.js';
import { remoteTmp } from '../target-variable.js';

export interface SourceFile {
  readonly path: string;
  /** The folder on the host that was made for it. */
  readonly temporary?: string;
}

/** The action plugins of two modules only see to the file that `src` names. This gives the `src` that they pass on. */
export async function sourceFor(
  { name }: BridgedLocation,
  reader: HostReader,
  task: TaskContext,
): Promise<SourceFile | undefined> {
  const source = task.otherArguments.get('src');
  if (typeof source !== 'string') return undefined;
  if (name === 'amazon.aws.s3_object') return pathOnController(source, reader, task);
  if (name !== 'ansible.posix.patch' || toBoolean(task.otherArguments.get('remote_src') ?? false)) return undefined;
  return send(source, reader, task);
}

/** Nothing is sent, so this serves only the tasks that run on the controller. A file of the host's comes first. */
async function pathOnController(
  source: string,
  reader: HostReader,
  task: TaskContext,
): Promise<SourceFile | undefined> {
  const { code } = await reader.query(sh`[ -e ${withHome(source)} ]`);
  const path = code === 0 ? undefined : findFile(task.templater, 'files', source);
  return path === undefined ? undefined : { path };
}

/** The module reads the file in check mode too. It lies in a private folder. */
async function send(source: string, reader: HostReader, task: TaskContext): Promise<SourceFile> {
  const content = task.templater.services.readFile(requireFile(task.templater, 'files', source));
  const made = await reader.query(makeScratchFolder(remoteTmp(task)));
  const folder = stdoutText(succeeded(made, `making a directory for ${source}`)).replace(/\n$/, '');
  const path = posix.join(folder, basename(source));
  succeeded(await reader.query(sh`cat >${path}`, { stdin: content, temporary: [folder] }), `sending ${source}`);
  return { path, temporary: folder };
}
