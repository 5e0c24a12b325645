import { statSync } from 'node:fs';
import { basename, posix } from 'node:path';
import type { HostReader } from '../../../host/access.js';
import { inspectFile } from '../../../host/files/inspect.js';
import { requireFile } from '../../../template/search-path.js';
import { Bytes } from '../../../values/bytes.js';
import { toText } from '../../../values/print.js';
import { isDict, type Value } from '../../../values/value.js';
import { arg, type ArgumentsOf } from '../../arguments.js';
import { expandOnHost } from '../../host-paths.js';
import { defineModule, ModuleFailure, type TaskContext } from '../../module.js';
import { UTF8 } from '../../../values/encoding.js';
import { DESTINATION_ARGUMENTS, inspectDestination, planTransfer, type Transfer } from './destination.js';
import { inspectHostFolder, planHostFolder, type HostFolder } from './host-folder.js';
import { inspectLocalFolder, planLocalFolder, type LocalFolder } from './local-folder.js';
import { localContent, localMode } from './local-source.js';

const COPY_ARGUMENTS = {
  ...DESTINATION_ARGUMENTS,
  src: arg.string().default(''),
  content: arg.custom('string', (value) => value).optional(),
  remote_src: arg.boolean().default(false),
  local_follow: arg.boolean().optional(),
  decrypt: arg.boolean().default(true),
};

type CopyArguments = ArgumentsOf<typeof COPY_ARGUMENTS>;
type State = ({ readonly kind: 'file' } & Transfer) | LocalFolder | HostFolder;

export const copy = defineModule({
  name: 'ansible.builtin.copy',
  args: COPY_ARGUMENTS,

  inspect(args, reader, task): Promise<State> {
    const { src } = args;
    const given = args.content ?? undefined;
    const content = given === undefined ? undefined : toContent(given, task);
    if (!src && !content) throw new ModuleFailure('src (or content) is required');
    if (args.dest === '') throw new ModuleFailure('dest is required');
    if (src && content) throw new ModuleFailure('src and content are mutually exclusive');
    if (content) return inspectForContent(args, content, reader, task);
    return args.remote_src ? inspectFromHost(args, reader, task) : inspectFromController(args, reader, task);
  },

  plan(args, state, task) {
    if (state.kind === 'file') return planTransfer(args, state, task);
    return state.kind === 'local-folder' ? planLocalFolder(args, state, task) : planHostFolder(args, state, task);
  },
});

function toContent(value: Value, { templater }: TaskContext): Buffer {
  if (value instanceof Bytes) return value.data;
  return UTF8.encode(isDict(value) || Array.isArray(value) ? templater.contentJson(value) : toText(value));
}

/** What `mode: preserve` gives to `content`: Ansible keeps that in a private temporary file. */
const PRIVATE_MODE = 0o600;

async function inspectForContent(
  args: CopyArguments,
  content: Buffer,
  reader: HostReader,
  task: TaskContext,
): Promise<State> {
  const file = args.dest.endsWith('/') ? undefined : await inspectDestination(args, undefined, reader, task);
  if (!file || file.status?.type === 'directory') throw new ModuleFailure('can not use content with a dir as dest');
  return { kind: 'file', source: { content, path: undefined, mode: PRIVATE_MODE }, file };
}

async function inspectFromController(args: CopyArguments, reader: HostReader, task: TaskContext): Promise<State> {
  const path = requireFile(task.templater, 'files', args.src);
  if (statSync(path).isDirectory()) return inspectLocalFolder(args, path, reader, task);
  const content = await localContent(path, args.decrypt, task);
  const file = await inspectDestination(args, basename(path), reader, task);
  return { kind: 'file', source: { content, path, mode: localMode(path) }, file };
}

async function inspectFromHost(args: CopyArguments, reader: HostReader, task: TaskContext): Promise<State> {
  const path = await expandOnHost(args.src, reader);
  const [origin, file, folder] = await Promise.all([
    inspectFile(reader, path, { follow: true, checksum: true }),
    inspectDestination(args, posix.basename(path), reader, task),
    inspectHostFolder({ ...args, src: path }, reader),
  ]);
  const { status, checksum } = origin;
  if (!status) throw new ModuleFailure(`Source ${path} not found`);
  if (!origin.access.read) throw new ModuleFailure(`Source ${path} not readable`);
  if (status.type === 'directory') return { ...folder, mode: status.mode };
  if (checksum === undefined) throw new ModuleFailure(`Cannot copy invalid source '${path}': not a file`);
  const content = { on: 'host', path, size: status.size, checksum } as const;
  return { kind: 'file', source: { content, path, mode: status.mode }, file };
}
