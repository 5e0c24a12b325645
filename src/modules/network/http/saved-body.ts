import { posix } from 'node:path';
import type { HostReader } from '../../../host/access.js';
import { chooseChecksumProgram } from '../../../host/files/checksum-program.js';
import type { StoredContent } from '../../../host/files/content.js';
import type { ChecksumAlgorithm } from '../../../host/files/inspect-options.js';
import { operand } from '../../../host/files/paths.js';
import { NOTHING, record } from '../../../host/files/records.js';
import { step } from '../../../host/files/steps.js';
import { sh, type Script } from '../../../host/script.js';
import { headerValues, percentDecoded } from './request.js';
import type { HttpResponse } from './send.js';

/** Prints the sum of a file as a record. `file` is a word of the shell. */
export function recordSum(key: string, algorithm: ChecksumAlgorithm, file: Script): Script {
  return sh`${chooseChecksumProgram(algorithm)}
${step(sh`sum=$($checksum <${file})`, `cannot compute a ${algorithm} sum`)}; ${record(key, sh`"\${sum%% *}"`)}`;
}

/** For `onSuccess`: keeps the body on the host for `savedBody`, unless the file `old` holds the same already. */
export function saveBody(old: string | undefined): Script {
  const file = operand(old ?? '');
  const compare = sh`if [ -f ${file} ] && [ -r ${file} ]; then
new=$sum; ${recordSum('old', 'sha1', sh`${file}`)}; [ "$new" != "$sum" ] || keep=; fi`;
  return sh`${recordSum('sha1', 'sha1', sh`"$w/body"`)}; ${record('size', sh`"$(wc -c <"$w/body")"`)}; keep=1
${old === undefined ? NOTHING : compare}
${record('kept', sh`"$keep"`)}`;
}

export function savedBody({ folder, records }: HttpResponse): StoredContent {
  return { on: 'host', path: `${folder}/body`, size: Number(records.get('size')), checksum: records.get('sha1') ?? '' };
}

export async function discardBody(reader: HostReader, { folder, records }: HttpResponse): Promise<void> {
  if (records.get('kept')) await reader.query(['rm', '-rf', folder]);
}

/** The name for a download into a directory: the server's suggestion, else the end of the last URL. */
export function fileNameOf({ headers, url }: HttpResponse): string {
  const [disposition = ''] = headerValues(headers, 'content-disposition');
  const [, quoted, bare] = /\bfilename="((?:\\.|[^"\\])*)"|\bfilename=([^;]*)/i.exec(disposition) ?? [];
  const encoded = /\bfilename\*=[\w-]*'[\w-]*'([^;]*)/i.exec(disposition)?.[1];
  const suggested = quoted?.replace(/\\(.)/g, '$1') ?? bare?.trim() ?? percentDecoded(encoded ?? '');
  // Only the last part counts, so that a server cannot choose the directory.
  const name = posix.basename(suggested);
  return /^\.{0,2}$/.test(name) ? lastSegmentOf(url) : name;
}

export function lastSegmentOf(url: string): string {
  const name =
    url
      .replace(/^\w+:\/\/[^/]*|[?#].*/g, '')
      .split('/')
      .at(-1) ?? '';
  return /^\.{0,2}$/.test(name) ? 'index.html' : name;
}
