import { resolve } from 'node:path';
import { requested } from '../../effects/jobs.js';
import { UserError } from '../../errors/user-error.js';
import { requireDict, requireText, type Arguments } from '../../values/arguments.js';
import { UTF8 } from '../../values/encoding.js';
import { toText } from '../../values/print.js';
import type { Value } from '../../values/value.js';
import { splitLines } from '../../values/whitespace.js';
import type { TemplateServices } from '../contract.js';
import type { download, Download } from '../jobs/download.js';
import type { Connection } from '../jobs/http-request.js';
import type { CallContext } from '../plugin.js';
import { Options } from './options.js';
import type { LookupTable } from './table.js';

export const urlLookups: LookupTable = { url };

function url(terms: readonly Value[], args: Arguments, { templater }: CallContext): Value[] {
  const options = new Options(args);
  const splitsLines = options.flag('split_lines', true);
  const [user, password = ''] = [options.text('username'), options.text('password')];
  const request: Omit<Download, 'url'> = {
    ...connectionOf(options, templater.services),
    headers: headersOf(options),
    followsRedirects: !/^(?:none|no|false)$/i.test(options.text('follow_redirects') ?? ''),
    login: user ? { user, password } : undefined,
    forcesLogin: options.flag('force_basic_auth'),
    usesNetrc: options.flag('use_netrc', true),
  };
  options.refuseUnread();
  return terms
    .map(requireUrl)
    .map((address) => requested<typeof download>('download', { ...request, url: address }, address))
    .map((body) => UTF8.decode(Buffer.from(body)))
    .flatMap((body) => (splitsLines ? splitLines(body) : [body]));
}

function requireUrl(term: Value): string {
  const text = requireText(term, 'a URL');
  if (/^\s*[a-z][a-z\d+.-]*:\//i.test(text)) return text;
  throw new UserError('unknown url type', { hint: 'begin the URL with its scheme, such as https://' });
}

function headersOf(options: Options): Record<string, string> {
  const given = requireDict(options.value('headers') ?? new Map(), "'headers'");
  const headers = Array.from(given, (header) => header.map(toText));
  if (headers.flat().some((text) => /[\r\n]/.test(text))) throw new UserError('a header cannot hold a line break');
  return {
    'User-Agent': options.text('http_agent') ?? 'ansible-httpget',
    ...(options.flag('force') && { 'Cache-Control': 'no-cache' }),
    ...Object.fromEntries(headers),
  };
}

function connectionOf(options: Options, { cwd, env }: TemplateServices): Connection {
  const timeoutSeconds = Number(options.text('timeout') ?? 10);
  if (!(timeoutSeconds > 0)) throw new UserError("'timeout' must be a number of seconds");
  const [caPath, unixSocket] = [options.text('ca_path'), options.text('unix_socket')];
  return {
    env: { ...env },
    timeoutSeconds,
    validatesCertificates: options.flag('validate_certs', true),
    caPath: caPath ? resolve(cwd, caPath) : undefined,
    ciphers: [options.value('ciphers') ?? []].flat().map(toText).join(':') || undefined,
    usesProxy: options.flag('use_proxy', true),
    unixSocket: unixSocket ? resolve(cwd, unixSocket) : undefined,
  };
}
