import { readFile } from 'node:fs/promises';
import type { IncomingMessage } from 'node:http';
import { fileURLToPath } from 'node:url';
import { gunzipSync } from 'node:zlib';
import { LIMITS } from '../../errors/limits.js';
import { UserError } from '../../errors/user-error.js';
import { answerTo, basicAnswer, loginInNetrc, loginOf, type Login } from './http-login.js';
import { get, type Connection } from './http-request.js';

export interface Download extends Connection {
  readonly url: string;
  readonly headers: Readonly<Record<string, string>>;
  readonly followsRedirects: boolean;
  readonly login: Login | undefined;
  /** Unless it is forced, the password goes only to a server that asks for one. */
  readonly forcesLogin: boolean;
  readonly usesNetrc: boolean;
}

const MOST_REDIRECTS = 10;
const REDIRECTS = new Set([301, 302, 303, 307, 308]);
const CREDENTIALS = /^(?:authorization|cookie)$/i;

/** The body at a URL. An error shows neither the URL's password nor its query. */
export async function download(request: Download, signal: AbortSignal): Promise<Uint8Array> {
  try {
    const url = new URL(request.url);
    return url.protocol === 'file:'
      ? await readFile(fileURLToPath(url), { signal })
      : await follow(url, request, signal);
  } catch (error) {
    if (!(error instanceof Error)) throw error;
    const shown = request.url.replace(/(?<=\/\/)[^/]*@/, '').replace(/\?.*/s, '');
    const { message } = error instanceof AggregateError ? error.errors[0] : error;
    throw new UserError(`cannot read ${shown}: ${message}`);
  }
}

async function follow(first: URL, request: Download, signal: AbortSignal): Promise<Buffer> {
  let url = first;
  for (let redirects = 0; redirects <= MOST_REDIRECTS; redirects++) {
    const asked =
      url.origin === first.origin
        ? { ...request, login: request.login ?? loginOf(first) }
        : withoutCredentials(request);
    const response = await getLoggedIn(url, asked, signal);
    const { statusCode = 0, statusMessage, headers } = response;
    if (statusCode < 300) return bodyOf(response);
    response.destroy();
    if (!REDIRECTS.has(statusCode) || !request.followsRedirects || headers.location === undefined) {
      throw new Error(`HTTP Error ${statusCode}: ${statusMessage}`);
    }
    url = new URL(headers.location, url);
  }
  throw new Error(`it redirects more than ${MOST_REDIRECTS} times`);
}

/** What a redirect to another server may be told. */
function withoutCredentials(request: Download): Download {
  const headers = Object.entries(request.headers).filter(([name]) => !CREDENTIALS.test(name));
  return { ...request, login: undefined, headers: Object.fromEntries(headers) };
}

async function getLoggedIn(url: URL, request: Download, signal: AbortSignal): Promise<IncomingMessage> {
  const { login, forcesLogin, usesNetrc, env } = request;
  const send = (authorization: string | undefined): Promise<IncomingMessage> =>
    get(url, { ...(authorization && { authorization }), ...request.headers }, request, signal);
  const unasked = login ? (forcesLogin ? login : undefined) : usesNetrc ? loginInNetrc(url.hostname, env) : undefined;
  const response = await send(unasked && basicAnswer(unasked));
  const isAsked = response.statusCode === 401 && login && !unasked;
  const answer = isAsked ? answerTo(response.headers['www-authenticate'] ?? '', login, url) : undefined;
  if (answer === undefined) return response;
  response.destroy();
  return send(answer);
}

async function bodyOf(response: IncomingMessage): Promise<Buffer> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of response) {
    chunks.push(chunk);
    if ((size += chunk.length) > LIMITS.outputBytes) throw new Error(`it has more than ${LIMITS.outputBytes} bytes`);
  }
  const body = Buffer.concat(chunks);
  const isPacked = response.headers['content-encoding'] === 'gzip';
  return isPacked ? gunzipSync(body, { maxOutputLength: LIMITS.outputBytes }) : body;
}
