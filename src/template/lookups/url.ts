import { LIMITS } from '../../errors/limits.js';
import { UserError } from '../../errors/user-error.js';
import { requireDict, requireText, type Arguments } from '../../values/arguments.js';
import { UTF8 } from '../../values/encoding.js';
import { toText } from '../../values/print.js';
import type { Value } from '../../values/value.js';
import { splitLines } from '../../values/whitespace.js';
import { childProcess } from '../on-demand.js';
import { Options } from './options.js';
import type { LookupTable } from './table.js';

/** An option of curl: a switch that is on or off, or one with a value. */
type CurlOption = readonly [name: string, value: string | boolean | undefined];

const ESCAPES: Readonly<Record<string, string>> = { '\n': '\\n', '\r': '\\r' };

export const urlLookups: LookupTable = { url };

function url(terms: readonly Value[], args: Arguments): Value[] {
  const options = new Options(args);
  const splitsLines = options.flag('split_lines', true);
  const settings = [...requestOptions(options), ...connectionOptions(options), ...loginOptions(options)];
  options.refuseUnread();
  return terms
    .map((term) => download(requireUrl(term), settings))
    .flatMap((body) => (splitsLines ? splitLines(body) : [body]));
}

/** curl would guess a scheme, and take any word for the name of a host. */
function requireUrl(term: Value): string {
  const text = requireText(term, 'a URL');
  if (/^\s*[a-z][a-z\d+.-]*:\//i.test(text)) return text;
  throw new UserError('unknown url type', { hint: 'begin the URL with its scheme, such as https://' });
}

function requestOptions(options: Options): CurlOption[] {
  const headers = requireDict(options.value('headers') ?? new Map(), "'headers'");
  const lines = Array.from(headers, (header) => header.map(toText).join(': '));
  if (lines.some((line) => /[\r\n]/.test(line))) throw new UserError('a header cannot hold a line break');
  return [
    ...lines.map((line): CurlOption => ['header', line]),
    ['header', options.flag('force') && 'Cache-Control: no-cache'],
    ['user-agent', options.text('http_agent') ?? 'ansible-httpget'],
    ['max-redirs', /^(?:none|no|false)$/i.test(options.text('follow_redirects') ?? '') ? '0' : '10'],
  ];
}

function connectionOptions(options: Options): CurlOption[] {
  const timeout = options.text('timeout') ?? '10';
  return [
    ['connect-timeout', timeout],
    ['speed-time', String(Math.ceil(Number(timeout)))],
    ['insecure', !options.flag('validate_certs', true)],
    ['cacert', options.text('ca_path')],
    ['ciphers', [options.value('ciphers') ?? []].flat().map(toText).join(':') || undefined],
    ['noproxy', !options.flag('use_proxy', true) && '*'],
    ['unix-socket', options.text('unix_socket')],
  ];
}

function loginOptions(options: Options): CurlOption[] {
  const [user, password = ''] = [options.text('username'), options.text('password')];
  return [
    ['user', user && `${user}:${password}`],
    // Unless it is forced, the password goes only to a server that asks for one.
    ['anyauth', !options.flag('force_basic_auth') && user !== undefined],
    ['netrc-optional', options.flag('use_netrc', true)],
  ];
}

/** A template cannot wait for a promise, so curl does the work. It reads its options from stdin, out of sight of `ps`. */
function download(address: string, settings: readonly CurlOption[]): string {
  const fixed = [
    '--disable',
    '--silent',
    '--show-error',
    '--fail',
    '--globoff',
    '--location',
    '--proto',
    '=http,https,ftp,file',
  ];
  const { stdout, stderr, status, error } = childProcess().spawnSync('curl', [...fixed, '--config', '-'], {
    input: [['url', address] as const, ...settings].map(configLine).join(''),
    maxBuffer: LIMITS.outputBytes,
  });
  if (error) throw new UserError(`cannot run curl on the controller: ${error.message}`, { cause: error });
  const shown = address.replace(/(?<=\/\/)[^/]*@/, '').replace(/\?.*/s, '');
  if (status !== 0)
    throw new UserError(
      `cannot read ${shown}: ${stderr
        .toString()
        .trim()
        .replace(/^curl: \(\d+\) /, '')}`,
    );
  return UTF8.decode(stdout);
}

function configLine([name, value]: CurlOption): string {
  if (typeof value !== 'string') return value ? `${name}\n` : '';
  return `${name} = "${value.replace(/["\\\r\n]/g, (mark) => ESCAPES[mark] ?? `\\${mark}`)}"\n`;
}
