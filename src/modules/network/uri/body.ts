import { randomBytes } from 'node:crypto';
import { basename } from 'node:path';
import type { Templater } from '../../../template/contract.js';
import { requireFile } from '../../../template/search-path.js';
import { toJson } from '../../../values/json.js';
import { toText, typeName } from '../../../values/print.js';
import { isDict, type Dict, type Value } from '../../../values/value.js';
import { localBytes } from '../../files/copy/local-source.js';
import { ModuleFailure } from '../../module.js';

export type BodyFormat = 'form-urlencoded' | 'json' | 'raw' | 'form-multipart';

export interface EncodedBody {
  readonly bytes: Buffer | undefined;
  readonly contentType?: string;
}

export async function encodeBody(format: BodyFormat, body: Value, templater: Templater): Promise<EncodedBody> {
  if (format === 'form-multipart') return multipart(body, templater);
  if (format === 'raw') return { bytes: body === null || body === '' ? undefined : Buffer.from(toText(body)) };
  const isJson = format === 'json';
  const text = typeof body === 'string' ? body : isJson ? toJson(body) : formEncoded(body);
  return { bytes: Buffer.from(text), contentType: isJson ? 'application/json' : 'application/x-www-form-urlencoded' };
}

/** From a dictionary, or a list of pairs. A value that is a list repeats its key. */
function formEncoded(body: Value): string {
  const pairs = isDict(body) ? [...body] : Array.isArray(body) ? body : [];
  const fields = pairs.flatMap((pair) => {
    if (!Array.isArray(pair) || pair.length !== 2) {
      throw new ModuleFailure(`failed to parse body as form_urlencoded: ${toText(pair)} is not a key with a value`);
    }
    const [key = null, values = null] = pair;
    const given = (Array.isArray(values) ? values : [values]).filter((value) => value !== null);
    return given.map((value) => `${formQuoted(key)}=${formQuoted(value)}`);
  });
  return fields.join('&');
}

/** Python differs from the web's rule in two characters. */
function formQuoted(value: Value): string {
  return new URLSearchParams({ '': toText(value) }).toString().slice(1).replaceAll('*', '%2A').replaceAll('%7E', '~');
}

async function multipart(body: Value, templater: Templater): Promise<EncodedBody> {
  if (!isDict(body)) throw new ModuleFailure(`body must be mapping, cannot be type ${typeName(body)}`);
  const boundary = randomBytes(16).toString('hex');
  const fields = Array.from(body, ([name, value]) => [toText(name), value] as const).sort(([a], [b]) =>
    a < b ? -1 : 1,
  );
  const parts = await Promise.all(fields.map(([name, value]) => part(name, value, templater)));
  const pieces = parts.flatMap(({ headers, content }) => [
    `--${boundary}\r\n${headers.join('\r\n')}\r\n\r\n`,
    content,
    '\r\n',
  ]);
  return {
    bytes: Buffer.concat(
      [...pieces, `--${boundary}--\r\n`].map((piece) => (Buffer.isBuffer(piece) ? piece : Buffer.from(piece))),
    ),
    contentType: `multipart/form-data; boundary="${boundary}"`,
  };
}

interface Part {
  readonly headers: readonly string[];
  readonly content: Buffer | string;
}

async function part(name: string, value: Value, templater: Templater): Promise<Part> {
  const disposition = `Content-Disposition: form-data; name=${quoted(name)}`;
  if (typeof value === 'string') return { headers: ['Content-Type: text/plain', disposition], content: value };
  if (!isDict(value))
    throw new ModuleFailure(`failed to parse body as form-multipart: value of ${name} must be a string, or mapping`);
  const [filename, content] = [textOf(value, 'filename'), textOf(value, 'content')];
  const { lookup } = await import('mime-types');
  const headers = [
    `Content-Type: ${textOf(value, 'mime_type') ?? (lookup(filename ?? '') || 'application/octet-stream')}`,
    filename === undefined ? disposition : `${disposition}; filename=${quoted(basename(filename))}`,
  ];
  if (content !== undefined) return { headers, content };
  if (filename === undefined) {
    throw new ModuleFailure(
      'failed to parse body as form-multipart: at least one of filename or content must be provided',
    );
  }
  const file = transferred(
    localBytes(requireFile(templater, 'files', filename), true, templater),
    textOf(value, 'multipart_encoding'),
  );
  return { headers: [...file.headers, ...headers], content: file.content };
}

function transferred(bytes: Buffer, encoding = 'base64'): Part {
  const labelled = (label: string, content: Buffer | string): Part => ({
    headers: [`Content-Transfer-Encoding: ${label}`],
    content,
  });
  if (encoding === 'base64') return labelled(encoding, bytes.toString('base64').replace(/.{1,76}/g, '$&\r\n'));
  if (encoding === '7or8bit') return labelled(bytes.some((byte) => byte > 0x7f) ? '8bit' : '7bit', bytes);
  throw new ModuleFailure("multipart_encoding must be one of ['base64', '7or8bit'].");
}

function textOf(fields: Dict, key: string): string | undefined {
  return toText(fields.get(key) ?? '') || undefined;
}

function quoted(text: string): string {
  return `"${text.replace(/[\\"]/g, '\\$&').replace(/[\r\n]/g, encodeURIComponent)}"`;
}
