import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import { createServer as createSecureServer } from 'node:https';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { gzipSync } from 'node:zlib';
import { temporaryFolder } from './project.js';

const FILE = 'hello\n';
const MODIFIED = 'Wed, 01 Jan 2020 00:00:00 GMT';
const ECHOED = /^(authorization|content-type|cookie|cache-control|user-agent|x-.*)$/;

/** A web server on loopback: at `base`, at `secure` under the certificate `ca`, and on a Unix `socket`. */
export async function startWebSite() {
  const folder = temporaryFolder();
  const [key, ca, socket] = ['key.pem', 'ca.pem', 'socket'].map((name) => join(folder, name));
  const subject = ['-subj', '/CN=test', '-addext', 'subjectAltName=IP:127.0.0.1'];
  const newKey = ['-newkey', 'ec', '-pkeyopt', 'ec_paramgen_curve:P-256', '-nodes', '-keyout', key];
  execFileSync('openssl', ['req', '-x509', ...newKey, '-out', ca, ...subject], { stdio: 'ignore' });
  const servers = [
    createServer(answer).listen(0, '127.0.0.1'),
    createSecureServer({ key: readFileSync(key), cert: readFileSync(ca) }, answer).listen(0, '127.0.0.1'),
    createServer(answer).listen(socket),
  ];
  await Promise.all(servers.map((server) => server.listening || once(server, 'listening')));
  const [plain, secure] = servers.map((server) => (server.address() as AddressInfo).port);
  return {
    variables: { base: `http://127.0.0.1:${plain}`, secure: `https://127.0.0.1:${secure}`, ca, socket },
    async close() {
      for (const server of servers) server.close().closeAllConnections();
    },
  };
}

async function answer(request: IncomingMessage, response: ServerResponse) {
  const { pathname, searchParams } = new URL(request.url ?? '/', 'http://site');
  const { method, headers } = request;
  const body = (await buffer(request)).toString();
  const reply = (status: number, content: string | Buffer, more = {}) =>
    response
      .writeHead(status, { 'Content-Length': Buffer.byteLength(content), Connection: 'close', ...more })
      .end(content);
  const [, route, detail] = pathname.split('/');

  switch (route) {
    case 'files':
      if (Date.parse(headers['if-modified-since'] ?? '') >= Date.parse(MODIFIED)) return reply(304, '');
      return reply(200, FILE, { 'Content-Type': 'text/plain', 'Last-Modified': MODIFIED });
    case 'text':
      return reply(Number(detail ?? 200), searchParams.get('is') ?? FILE, Object.fromEntries(searchParams));
    case 'sums':
      return reply(200, `${'0'.repeat(64)}  other\n${digest('sha256', FILE)} ${searchParams.get('as') ?? ' a.txt'}\n`);
    case 'echo': {
      const echoed = Object.entries(headers).filter(([name]) => ECHOED.test(name));
      const text = JSON.stringify({ method, body, ...Object.fromEntries(echoed.sort()) });
      const boundary = /boundary="?([^"]+)/.exec(headers['content-type'] ?? '')?.[1] ?? '\0';
      return reply(200, text.replaceAll(boundary, 'BOUNDARY'), { 'Content-Type': 'application/json' });
    }
    case 'redirect':
      return reply(Number(detail), '', {
        Location: searchParams.get('to') ?? request.url,
        'Set-Cookie': 'hop=1; Path=/',
      });
    case 'basic':
      if (headers.authorization === `Basic ${btoa('ann:s3"cr et')}`) return reply(200, FILE);
      return reply(401, '', { 'WWW-Authenticate': 'Basic realm="site"' });
    case 'digest':
      if (answersDigest(request)) return reply(200, FILE);
      return reply(401, '', { 'WWW-Authenticate': 'Digest realm="site", nonce="n1", qop="auth"' });
    case 'gzip':
      return reply(200, gzipSync(FILE), { 'Content-Encoding': 'gzip' });
    case 'cut':
      return response.writeHead(200, { 'Content-Length': 100 }).write('partial', () => response.destroy());
    case 'silent':
      return undefined;
    default:
      return pathname === '/' ? reply(200, FILE) : reply(404, 'nothing here');
  }
}

function answersDigest({ method, url, headers }: IncomingMessage) {
  const field = (name: string) => new RegExp(`\\b${name}="?([^",]*)`).exec(headers.authorization ?? '')?.[1];
  const md5 = (...parts: unknown[]) => digest('md5', parts.join(':'));
  return (
    field('response') === md5(md5('ann:site:secret'), 'n1', field('nc'), field('cnonce'), 'auth', md5(method, url))
  );
}

function digest(algorithm: string, text: string) {
  return createHash(algorithm).update(text).digest('hex');
}
