import type { HostReader, HostWriter } from '../../host/access.js';
import { operand } from '../../host/files/paths.js';
import { step } from '../../host/files/steps.js';
import { sh } from '../../host/script.js';
import { ModuleFailure } from '../module.js';
import { withoutUserInfo, type HttpRequest } from './http/request.js';
import { asChange, asQuery, describeResponse, isSuccess, send, type HttpResponse } from './http/send.js';

export type DownloadOptions = Omit<HttpRequest, 'url' | 'method' | 'body' | 'unlessOlderThan'>;

/** Has the host fetch a URL into one of its files. Only a whole response reaches that path. */
export async function download(
  writer: HostWriter,
  url: string,
  destination: string,
  options: DownloadOptions = {},
): Promise<HttpResponse> {
  const onSuccess = step(sh`mv -f "$w/body" ${operand(destination)}`, `cannot write ${destination}`);
  return successful(url, await send(asChange(writer), { ...options, url }, { onSuccess }));
}

/** Has the host fetch something small, such as a key, and gives its bytes. It leaves nothing on the host. */
export async function downloadBytes(reader: HostReader, url: string, options: DownloadOptions = {}): Promise<Buffer> {
  return successful(url, await send(asQuery(reader), { ...options, url }, { read: true })).body ?? Buffer.alloc(0);
}

function successful(url: string, response: HttpResponse): HttpResponse {
  if (isSuccess(response)) return response;
  const status = BigInt(response.fault === undefined ? (response.status ?? -1) : -1);
  throw new ModuleFailure(`Failure downloading ${withoutUserInfo(url)}, ${describeResponse(response)}`, { status });
}
