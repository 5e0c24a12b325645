import { statSync } from 'node:fs';
import type { HostReader } from '../../../host/access.js';
import { succeeded } from '../../../host/command-result.js';
import { delivery, type Content } from '../../../host/files/content.js';
import { inspectFile } from '../../../host/files/inspect.js';
import { parseRecords } from '../../../host/files/records.js';
import type { Scratch } from '../../../host/files/scratch.js';
import { step } from '../../../host/files/steps.js';
import { sh } from '../../../host/script.js';
import { requireFile } from '../../../template/search-path.js';
import { expandOnHost } from '../../host-paths.js';
import { ModuleFailure, type TaskContext } from '../../module.js';
import { localContent } from '../copy/local-source.js';
import { identification, identified, type Archive } from './archive.js';
import type { UnarchiveArguments } from './arguments.js';

export type ArchiveSource =
  | { readonly from: 'controller'; readonly content: Content }
  | { readonly from: 'host'; readonly archive: Archive }
  | { readonly from: 'url' };

export async function inspectSource(
  args: UnarchiveArguments,
  reader: HostReader,
  task: TaskContext,
): Promise<ArchiveSource> {
  const { src } = args;
  if (args.remote_src ?? args.copy === false) return src.includes('://') ? { from: 'url' } : inspectOnHost(src, reader);
  const path = requireFile(task.templater, 'files', src);
  const status = statSync(path);
  if (status.isDirectory()) throw new ModuleFailure(`Invalid archive '${src}', it is a directory`);
  if (status.size === 0) throw new ModuleFailure(`Invalid archive '${src}', the file is 0 bytes`);
  return { from: 'controller', content: await localContent(path, args.decrypt, task) };
}

async function inspectOnHost(src: string, reader: HostReader): Promise<ArchiveSource> {
  const expanded = await expandOnHost(src, reader);
  // GNU tar takes `name:file` for a file on another machine.
  const path = expanded.startsWith('/') ? expanded : `./${expanded}`;
  const [{ status, accessError, access }, identity] = await Promise.all([
    inspectFile(reader, path, { follow: true }),
    reader.query(sh`[ -f ${path} ] || exit 0; ${identification(path)}`),
  ]);
  if (!status && !accessError) throw new ModuleFailure(`Source '${expanded}' does not exist`);
  if (!access.read) throw new ModuleFailure(`Source '${expanded}' not readable`);
  if (status?.type !== 'file') throw new ModuleFailure(`Invalid archive '${expanded}', it is a ${status?.type}`);
  if (status.size === 0) throw new ModuleFailure(`Invalid archive '${expanded}', the file is 0 bytes`);
  const { stdout } = succeeded(identity, `reading ${expanded}`);
  return { from: 'host', archive: identified(path, parseRecords(stdout)) };
}

/** Gets the archive onto the host, unless it is there. */
export async function stageArchive(
  args: UnarchiveArguments,
  source: ArchiveSource,
  scratch: Scratch,
): Promise<Archive> {
  if (source.from === 'host') return source.archive;
  const path = scratch.path('source');
  if (source.from === 'controller') {
    const { command, stdin } = delivery(source.content);
    const upload = step(sh`${command} >${path}`, `cannot copy ${args.src} to the host`);
    return identified(path, await scratch.run([upload, identification(path)], { stdin }));
  }
  const [{ download }] = await Promise.all([import('../../network/download.js'), scratch.run([])]);
  await download(scratch.host, args.src, path, { validateCerts: args.validate_certs });
  return identified(path, await scratch.run([identification(path)]));
}
