import { once } from 'node:events';
import { createWriteStream, existsSync, lstatSync, readlinkSync, realpathSync, statSync } from 'node:fs';
import { chmod, rename, rm } from 'node:fs/promises';
import { dirname, join, posix, resolve, sep } from 'node:path';
import { finished } from 'node:stream/promises';
import { onFile } from '../../../disk/file-error.js';
import { makeFolder } from '../../../disk/make-folder.js';
import { expandHome } from '../../../disk/home.js';
import { isFolder, statusOf } from '../../../disk/status.js';
import { UserError } from '../../../errors/user-error.js';
import type { HostReader } from '../../../host/access.js';
import { inspectFile, type InspectedFile } from '../../../host/files/inspect.js';
import { draftName, operand } from '../../../host/files/paths.js';
import { succeeded } from '../../../host/command-result.js';
import { playbookFolder } from '../../../template/search-path.js';
import { repr } from '../../../values/print.js';
import type { Fields, Value } from '../../../values/value.js';
import { arg, type ArgumentsOf } from '../../arguments.js';
import { defineModule, ModuleFailure, type Plan, type TaskContext } from '../../module.js';
import { asLocalFault, localDigest, localMode } from '../copy/local-source.js';
import { beforeAnyChange } from '../failure.js';

const FETCH_ARGUMENTS = {
  src: arg.custom('path', onlyText, { hostPath: true }).default(''),
  dest: arg.custom('path', onlyText).default(''),
  flat: arg.boolean().default(false),
  fail_on_missing: arg.boolean().default(true),
  validate_checksum: arg.boolean().default(true),
};

type FetchArguments = ArgumentsOf<typeof FETCH_ARGUMENTS>;

interface Sums {
  readonly checksum: string;
  readonly md5sum: string;
}

interface FetchState {
  readonly file: InspectedFile;
  readonly dest?: string;
  readonly old?: Sums | undefined;
}

export const fetch = defineModule({
  name: 'ansible.builtin.fetch',
  args: FETCH_ARGUMENTS,
  // Ansible's fetch passes over arguments that it does not know, and public roles give it `mode`.
  takesOtherArguments: true,

  async inspect(args, reader, task): Promise<FetchState | undefined> {
    if (task.checkMode) return undefined;
    if (!args.src || !args.dest) throw new ModuleFailure('src and dest are required');
    const file = await inspectFile(reader, args.src, { follow: true, checksum: true });
    if (file.checksum === undefined) return { file };
    const dest = localPlace(args, task);
    return { file, dest, old: existsSync(dest) ? await sumsOf(dest) : undefined };
  },

  plan: (args, state, task) => ({
    ...planFetch(args, state, task),
    warnings: Array.from(task.otherArguments.keys(), (name) => `fetch has no argument ${repr(name)}; it has no effect`),
  }),
});

function planFetch(args: FetchArguments, state: FetchState | undefined, task: TaskContext): Plan {
  if (!state) return { result: { skipped: true, msg: 'check mode not (yet) supported for this module' }, changes: [] };
  const { file, dest, old } = state;
  if (dest === undefined) return planMissing(args, file);
  const result = { file: args.src, dest };
  if (old?.checksum === file.checksum && !task.reapply) return { result: { ...result, ...old }, changes: [] };
  return {
    result,
    changes: [{ summary: `fetch ${args.src}`, apply: (writer) => beforeAnyChange(download(writer, file, dest, args)) }],
  };
}

function onlyText(value: Value): string {
  if (typeof value !== 'string') throw new UserError('must be a string');
  return value;
}

function planMissing({ src, fail_on_missing }: FetchArguments, { status, accessError }: InspectedFile): Plan {
  const ignored = ', not transferring, ignored';
  const absent = !status && !accessError;
  const reason =
    status?.type === 'directory'
      ? 'remote file is a directory, fetch cannot work on directories'
      : `File is not readable: ${src}`;
  const msg = absent ? `the remote file does not exist${ignored}` : reason;
  if (fail_on_missing) throw new ModuleFailure(msg);
  return {
    result: { msg: absent ? msg : msg + ignored, file: status?.type === 'directory' ? undefined : src },
    changes: [],
  };
}

/** A host has a say in `src`, through facts and `~`, and may have named itself. Neither can lead out of `dest`. */
function localPlace({ src, dest, flat }: FetchArguments, { templater, hostName, settings }: TaskContext): string {
  const folder = resolve(playbookFolder(templater), expandHome(dest, settings.env));
  if (flat && !dest.endsWith('/')) {
    if (!isFolder(folder)) return folder;
    throw new ModuleFailure(
      'dest is an existing directory, use a trailing slash if you want to fetch src into that directory',
    );
  }
  return flat ? within(folder, posix.basename(src)) : within(within(folder, hostName), src);
}

function within(folder: string, name: string): string {
  const path = join(folder, name);
  if (path.startsWith(join(folder, sep)) && resolve(path) !== folder) return path;
  throw new ModuleFailure(`Detected directory traversal, expected to be contained in '${folder}' but got '${path}'`);
}

async function sumsOf(path: string): Promise<Sums> {
  try {
    const [checksum, md5sum] = await Promise.all([localDigest(path, 'sha1'), localDigest(path, 'md5')]);
    return { checksum, md5sum };
  } catch (error) {
    throw asLocalFault(error);
  }
}

/** Streams the file beside its place and renames it, so that a transfer which fails leaves the old copy. */
async function download(reader: HostReader, file: InspectedFile, dest: string, args: FetchArguments): Promise<Fields> {
  const replaces = existsSync(dest);
  const place = realPlace(dest);
  const draft = join(dirname(place), draftName());
  try {
    makeFolder(dirname(place));
    await receive(reader, file.path, draft, replaces ? 0o600 : 0o666);
    const fields = { ...(await sumsOf(draft)), remote_checksum: file.checksum, remote_md5sum: null };
    if (args.validate_checksum && fields.checksum !== file.checksum) {
      throw new ModuleFailure('checksum mismatch', { ...fields, file: args.src, dest });
    }
    if (replaces) await chmod(draft, localMode(place));
    await rename(draft, place);
    return fields;
  } catch (error) {
    if (existsSync(draft)) await rm(draft);
    throw asLocalFault(error);
  }
}

/** A symlink is written through, also one that leads nowhere. */
function realPlace(path: string): string {
  if (!statusOf(path, lstatSync)?.isSymbolicLink()) return path;
  return onFile('write', path, () =>
    statSync(path, { throwIfNoEntry: false })
      ? realpathSync(path)
      : realPlace(resolve(realpathSync(dirname(path)), readlinkSync(path))),
  );
}

async function receive(reader: HostReader, path: string, draft: string, mode: number): Promise<void> {
  const output = createWriteStream(draft, { flags: 'wx', mode });
  await once(output, 'open');
  const written = finished(output);
  const sent = reader.query(['cat', operand(path)], { stdout: output }).finally(() => output.end());
  const [result] = await Promise.all([sent, written]);
  succeeded(result, `reading ${path}`);
}
