import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import http, { type ClientRequest, type IncomingMessage } from 'node:http';
import https, { type RequestOptions } from 'node:https';
import { isIP } from 'node:net';
import { join } from 'node:path';
import tls, { type ConnectionOptions } from 'node:tls';
import { urlToHttpOptions } from 'node:url';
import { basicAnswer, loginOf } from './http-login.js';

export interface Connection {
  readonly env: Readonly<Record<string, string | undefined>>;
  /** For connecting, and for each silence after that. */
  readonly timeoutSeconds: number;
  readonly validatesCertificates: boolean;
  readonly caPath: string | undefined;
  readonly ciphers: string | undefined;
  readonly usesProxy: boolean;
  readonly unixSocket: string | undefined;
}

/** Node trusts only the authorities that it ships, where Python trusts those of the system. */
const SYSTEM_AUTHORITIES = [
  '/etc/ssl/certs/ca-certificates.crt',
  '/etc/pki/tls/certs/ca-bundle.crt',
  '/etc/ssl/ca-bundle.pem',
  '/etc/ssl/cert.pem',
];

/** One GET, through the proxy that the environment names. */
export async function get(
  url: URL,
  headers: Readonly<Record<string, string>>,
  connection: Connection,
  signal: AbortSignal,
): Promise<IncomingMessage> {
  if (url.protocol !== 'http:' && url.protocol !== 'https:') throw new Error(`${url.protocol} is not supported`);
  const send = (to: URL, options: RequestOptions, event = 'response'): Promise<IncomingMessage> =>
    responseTo(
      event,
      (to.protocol === 'https:' ? https : http).request({
        ...urlToHttpOptions(to),
        ...(to.protocol === 'https:' && tlsOptions(connection)),
        auth: null,
        timeout: connection.timeoutSeconds * 1000,
        signal,
        ...options,
      }),
    );
  const proxy = proxyFor(url, connection);
  if (proxy === undefined) return send(url, { headers, socketPath: connection.unixSocket, agent: false });

  const login = loginOf(proxy);
  const toProxy = { host: url.host, ...(login && { 'proxy-authorization': basicAnswer(login) }) };
  if (url.protocol === 'http:') {
    return send(proxy, {
      path: url.origin + url.pathname + url.search,
      headers: { ...toProxy, ...headers },
      agent: false,
    });
  }
  const path = `${url.hostname}:${url.port || 443}`;
  const { statusCode, socket } = await send(
    proxy,
    { method: 'CONNECT', path, headers: toProxy, agent: false },
    'connect',
  );
  if (statusCode !== 200) {
    socket.destroy();
    throw new Error(`the proxy answers with ${statusCode}`);
  }
  const host = urlToHttpOptions(url).hostname ?? '';
  const secured = { ...tlsOptions(connection), socket, host, ...(!isIP(host) && { servername: host }) };
  return send(url, { headers, defaultPort: 443, createConnection: () => tls.connect(secured) });
}

function responseTo(event: string, request: ClientRequest): Promise<IncomingMessage> {
  return new Promise((resolve, reject) => {
    let response: IncomingMessage | undefined;
    request.on(event, (given: IncomingMessage) => resolve((response = given)));
    request.on('timeout', () => (response ?? request).destroy(new Error('timed out')));
    request.on('error', reject).end();
  });
}

function tlsOptions({ env, validatesCertificates, caPath, ciphers }: Connection): ConnectionOptions {
  const path = caPath ?? env['SSL_CERT_FILE'] ?? SYSTEM_AUTHORITIES.find((each) => existsSync(each));
  return {
    rejectUnauthorized: validatesCertificates,
    ...(ciphers && { ciphers }),
    ...(validatesCertificates && path && { ca: filesAt(path).map((file) => readFileSync(file)) }),
  };
}

function filesAt(path: string): string[] {
  if (!statSync(path).isDirectory()) return [path];
  return readdirSync(path)
    .map((name) => join(path, name))
    .filter((file) => statSync(file, { throwIfNoEntry: false })?.isFile());
}

function proxyFor(url: URL, { env, usesProxy, unixSocket }: Connection): URL | undefined {
  const variable = (name: string): string => env[name] ?? env[name.toUpperCase()] ?? '';
  const address = variable(`${url.protocol.slice(0, -1)}_proxy`);
  const isExempt = variable('no_proxy')
    .split(',')
    .map((name) => name.trim().replace(/^\.+/, '').toLowerCase())
    .some((name) => name === '*' || [url.hostname, url.host].some((host) => `.${host}`.endsWith(`.${name}`)));
  if (!usesProxy || unixSocket !== undefined || address === '' || isExempt) return undefined;
  return new URL(address.includes('://') ? address : `http://${address}`);
}
