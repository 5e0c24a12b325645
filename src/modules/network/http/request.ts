import type { Content } from '../../../host/files/content.js';

export type Header = readonly [name: string, value: string];

/** How a server is reached, and whom the host trusts. Paths are on the host. */
export interface ConnectionOptions {
  /** How long the server may stay silent. */
  readonly timeoutSeconds?: number | undefined;
  readonly validateCerts?: boolean | undefined;
  readonly useProxy?: boolean | undefined;
  readonly useNetrc?: boolean | undefined;
  readonly useGssapi?: boolean | undefined;
  readonly decompress?: boolean | undefined;
  readonly agent?: string | undefined;
  readonly caPath?: string | undefined;
  readonly clientCert?: string | undefined;
  readonly clientKey?: string | undefined;
  readonly ciphers?: readonly string[] | undefined;
  readonly unixSocket?: string | undefined;
}

/** One request to one server. */
export interface Hop extends ConnectionOptions {
  readonly url: string;
  readonly method: string;
  readonly headers: readonly Header[];
  readonly body?: Content | undefined;
  /** A file on the host. If it exists, the server is asked to answer 304 unless it has something newer. */
  readonly unlessOlderThan?: string | undefined;
}

export type RedirectPolicy = 'all' | 'safe' | 'urllib2' | 'none';

/** A request, with what is needed to follow its redirects and to answer a challenge. */
export interface HttpRequest extends Omit<Hop, 'method' | 'headers'> {
  readonly method?: string | undefined;
  readonly headers?: readonly Header[] | undefined;
  readonly username?: string | undefined;
  readonly password?: string | undefined;
  readonly forceBasicAuth?: boolean | undefined;
  readonly redirects?: RedirectPolicy | undefined;
  readonly unredirectedHeaders?: readonly string[] | undefined;
}

export const DEFAULT_AGENT = 'ansible-httpget';
export const DEFAULT_TIMEOUT_SECONDS = 10;

export function headerValues(headers: readonly Header[], wanted: string): string[] {
  return headers.filter(([name]) => name.toLowerCase() === wanted).map(([, value]) => value);
}

export function withoutHeaders(headers: readonly Header[], names: readonly string[]): Header[] {
  return headers.filter(([name]) => !names.some((unwanted) => unwanted.toLowerCase() === name.toLowerCase()));
}

/** A URL as a message may show it. */
export function withoutUserInfo(url: string): string {
  return url.replace(/^(\w+:\/\/)[^/?#]*@/, '$1');
}

/** `%XX` as bytes of UTF-8. A percent sign that starts no such pair stays. */
export function percentDecoded(text: string): string {
  return text.replace(/(?:%[\da-f]{2})+/gi, (run) => Buffer.from(run.replaceAll('%', ''), 'hex').toString());
}
