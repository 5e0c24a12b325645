import { createHash } from 'node:crypto';
import { posix } from 'node:path';
import type { HostReader } from '../../host/access.js';
import { inspectFile, type InspectedFile } from '../../host/files/inspect.js';
import { pathInside } from '../../host/files/paths.js';
import { NOTHING } from '../../host/files/records.js';
import { lines, sh } from '../../host/script.js';
import type { Fields } from '../../values/value.js';
import { arg, type ArgumentsOf } from '../arguments.js';
import { differenceOf, FILE_ATTRIBUTE_ARGUMENTS, planAttributes } from '../files/attributes.js';
import { withFailureFields } from '../files/failure.js';
import { inspectedFields, pathFields } from '../files/path-fields.js';
import { fileAtPath, writeChange, type FileAtPath } from '../files/plan-content.js';
import { defineModule, ModuleFailure, type Change, type Plan, type TaskContext } from '../module.js';
import { expectedDigest, parseChecksum } from './expected-checksum.js';
import { HTTP_ARGUMENTS, requestOf } from './http/arguments.js';
import { discardBody, fileNameOf, recordSum, saveBody, savedBody } from './http/saved-body.js';
import { asQuery, describeResponse, isSuccess, send, type HttpResponse } from './http/send.js';

const ARGUMENTS = {
  ...HTTP_ARGUMENTS,
  ...FILE_ATTRIBUTE_ARGUMENTS,
  url_username: arg.string().optional().alias('username'),
  dest: arg.path(),
  backup: arg.boolean().default(false),
  checksum: arg.string().default(''),
  tmp_dest: arg.path().optional(),
};

type GetUrlArguments = ArgumentsOf<typeof ARGUMENTS>;

interface Download {
  /** What `dest` leads to. */
  readonly file: InspectedFile;
  /** `undefined` if the file has the wanted checksum, so that the server was not asked. */
  readonly response?: HttpResponse;
  readonly digest?: string | undefined;
  readonly oldSha1?: string | undefined;
  readonly seconds?: number;
}

type State = Omit<Download, 'file'> & FileAtPath;

const NOT_MODIFIED = 304;
const SHA1_OF_NOTHING = createHash('sha1').digest('hex');

export const getUrl = defineModule({
  name: 'ansible.builtin.get_url',
  args: ARGUMENTS,

  async inspect(args, reader, task): Promise<State> {
    const { file, ...download } = await downloadIfNeeded(args, reader, task);
    return { ...download, ...(await fileAtPath(file, args, reader)) };
  },

  plan(args, download, task) {
    const { kept: file, response, seconds = 0 } = download;
    const result = { url: args.url, dest: file.givenPath, elapsed: BigInt(seconds), ...inspectedFields(file) };
    const plan = !response ? planKept(args, file) : planResponse(args, response, download, result, task);
    const changes = plan.changes.map((change) => withFailureFields(change));
    return { ...plan, result: { ...result, ...plan.result }, changes, managedFiles: [file.path] };
  },
});

/** Only the download tells whether the file will change, so it is made while inspecting, into a temporary directory. */
async function downloadIfNeeded(args: GetUrlArguments, reader: HostReader, task: TaskContext): Promise<Download> {
  const checksum = args.checksum === '' ? undefined : parseChecksum(args.checksum);
  const inspecting = inspectFile(reader, args.dest, { follow: true, checksum: checksum?.algorithm, wanted: args });
  if (!checksum) return fetchFor(inspecting, undefined, args, reader, task);
  const expecting = expectedDigest(checksum, requestOf(args), reader);
  const fetching = async (): Promise<Download> => fetchFor(inspecting, await expecting, args, reader, task);
  if (args.force || task.reapply) return (await Promise.all([fetching(), inspecting]))[0];
  const [file, digest] = await Promise.all([inspecting, expecting]);
  return file.checksum === digest ? { file } : fetching();
}

async function fetchFor(
  inspecting: Promise<InspectedFile>,
  digest: string | undefined,
  args: GetUrlArguments,
  reader: HostReader,
  { checkMode, reapply }: TaskContext,
): Promise<Download> {
  const started = performance.now();
  const isConditional = digest === undefined && !args.force && !reapply;
  const request = {
    ...requestOf(args),
    method: checkMode ? 'HEAD' : 'GET',
    unlessOlderThan: isConditional ? args.dest : undefined,
  };
  const body = sh`"$w/body"`;
  const onSuccess = lines([
    digest === undefined ? NOTHING : recordSum('digest', parseChecksum(args.checksum).algorithm, body),
    recordSum('md5', 'md5', body),
    saveBody(reapply ? undefined : args.dest),
  ]);
  const handling = { onSuccess: checkMode ? undefined : onSuccess, workIn: args.tmp_dest };
  const [found, response] = await Promise.all([inspecting, send(asQuery(reader), request, handling)]);
  const seconds = Math.floor((performance.now() - started) / 1000);
  const download = { file: found, response, digest, seconds, oldSha1: response.records.get('old') };
  const placed =
    found.leadsToDirectory && isSuccess(response) ? await insideDirectory(download, response, args, reader) : download;
  const isRefused = !placed.file.parentExists || response.records.get('digest') !== digest;
  const isHeld = !reapply && placed.oldSha1 === response.records.get('sha1');
  if (isRefused || isHeld) await discardBody(reader, response);
  return placed;
}

async function insideDirectory(
  download: Download,
  response: HttpResponse,
  args: GetUrlArguments,
  reader: HostReader,
): Promise<Download> {
  const path = pathInside(args.dest, fileNameOf(response));
  const file = await inspectFile(reader, path, { follow: true, checksum: true, wanted: args });
  return { ...download, file, oldSha1: file.checksum };
}

function planKept(args: GetUrlArguments, file: InspectedFile): Plan {
  const changes = planAttributes(file, args, { result: pathFields });
  const msg = changes.length > 0 ? 'file already exists but file attributes changed' : 'file already exists';
  return { result: { msg, checksum_dest: null, checksum_src: null }, changes };
}

function planResponse(
  args: GetUrlArguments,
  response: HttpResponse,
  download: State,
  known: Fields,
  task: TaskContext,
): Plan {
  const { kept: file, replaced, digest, oldSha1 } = download;
  const { status, records } = response;
  const msg = describeResponse(response);
  const statusCode = status === undefined ? null : BigInt(status);
  if (response.fault !== undefined) throw new ModuleFailure(msg, known);
  if (status === NOT_MODIFIED)
    return { result: { msg, status_code: statusCode }, changes: [], warnings: unappliedAttributes(args, file) };
  if (status !== undefined && status !== 200) {
    throw new ModuleFailure('Request failed', { ...known, status_code: statusCode, response: msg });
  }

  const content = savedBody(response);
  const sums = { checksum_dest: oldSha1 ?? null, checksum_src: task.checkMode ? SHA1_OF_NOTHING : content.checksum };
  const source = { ...sums, src: content.path };
  const refuse = (message: string): ModuleFailure => new ModuleFailure(message, { ...known, ...source });
  if (!file.parentExists && !task.checkMode) throw refuse(`Destination ${posix.dirname(file.path)} does not exist`);
  if (digest !== undefined && !task.checkMode && records.get('digest') !== digest) {
    throw refuse(`The checksum for ${file.givenPath} did not match ${digest}; it was ${records.get('digest')}.`);
  }
  const result = { ...source, msg, ...(!task.checkMode && { md5sum: records.get('md5'), status_code: statusCode }) };
  if (oldSha1 === content.checksum && !task.reapply)
    return { result, changes: planAttributes(file, args, { result: pathFields }) };
  return { result, changes: [installation(args, replaced, response, task)] };
}

function installation(args: GetUrlArguments, file: InspectedFile, response: HttpResponse, task: TaskContext): Change {
  const write = writeChange(
    file,
    savedBody(response),
    {
      ...args,
      diff: () => ({ prepared: `${file.status ? 'replace' : 'create'} ${file.givenPath} with a download\n` }),
      result: ({ status, backupFile }) => ({ ...pathFields(status), backup_file: backupFile }),
    },
    task,
  );
  return {
    ...write,
    async apply(writer) {
      const fields = await write.apply(writer);
      await discardBody(writer, response);
      return fields;
    },
  };
}

/** Ansible stops at a 304, and a takeover must not find a change there. */
function unappliedAttributes(args: GetUrlArguments, file: InspectedFile): string[] {
  const names = Object.keys(differenceOf(file, args)?.after ?? {});
  if (names.length === 0) return [];
  return [
    `the ${names.join(', ')} of ${file.givenPath} was not set, since the server has nothing newer; give a checksum or force`,
  ];
}
