import type { HostReader, HostWriter } from '../../../host/access.js';
import { ModuleFailure } from '../../module.js';
import { answerChallenge, basicAuthorization, type Credentials } from './authorization.js';
import { exchange, type BodyHandling, type ScriptRunner, type Reply } from './exchange.js';
import { headerValues, percentDecoded, withoutHeaders, withoutUserInfo } from './request.js';
import type { Header, Hop, HttpRequest, RedirectPolicy } from './request.js';

export interface HttpResponse extends Reply {
  /** Where the last request went. */
  readonly url: string;
  readonly redirected: boolean;
  readonly cookies: ReadonlyMap<string, string>;
}

const MAX_REDIRECTS = 10;

export function asQuery(reader: HostReader): ScriptRunner {
  return (script, options) => reader.query(script, options);
}

export function asChange(writer: HostWriter): ScriptRunner {
  return (script, options) => writer.run(script, { ...options, leavesNothing: true });
}

/** Sends a request from the host. Redirects and challenges are handled here, so that curl and wget behave alike. */
export async function send(
  runScript: ScriptRunner,
  request: HttpRequest,
  handling: BodyHandling,
): Promise<HttpResponse> {
  const credentials = credentialsOf(request);
  const first = firstHop(request, credentials);
  const jar = new CookieJar();
  for (let hop = first, count = 0; ; count++) {
    const ask = async (more: readonly Header[]): Promise<Reply> => {
      const headers = [...hop.headers, ...more, ...jar.headerFor(hop)];
      return jar.take(hop, await exchange(runScript, checked({ ...hop, headers }), handling));
    };
    let reply = await ask([]);
    if (reply.status === 401 && credentials && !request.forceBasicAuth && hostOf(hop.url) === hostOf(first.url)) {
      const answer = answerChallenge(headerValues(reply.headers, 'www-authenticate'), credentials, hop);
      if (answer !== undefined) reply = await ask([['Authorization', answer]]);
    }
    const next = count < MAX_REDIRECTS ? redirection(hop, reply, request) : undefined;
    if (!next) return { ...reply, url: hop.url, redirected: count > 0, cookies: jar.all() };
    hop = next;
  }
}

export function isSuccess({ fault, status = 200 }: Reply): boolean {
  return fault === undefined && status >= 200 && status < 300;
}

/** The response in a few words, as Ansible puts it. */
export function describeResponse(reply: Reply): string {
  if (reply.fault !== undefined) return `Request failed: ${reply.fault}`;
  if (!isSuccess(reply)) return `HTTP Error ${reply.status}: ${reply.reason}`;
  return `OK (${headerValues(reply.headers, 'content-length')[0] ?? reply.records.get('length') ?? 'unknown'} bytes)`;
}

function credentialsOf({ url, username, password = '' }: HttpRequest): Credentials | undefined {
  if (username) return { username, password };
  const [, name, secret = ''] = /^https?:\/\/([^/?#:]*)(?::([^/?#]*))?@/i.exec(url) ?? [];
  return name ? { username: percentDecoded(name), password: percentDecoded(secret) } : undefined;
}

function firstHop(request: HttpRequest, credentials: Credentials | undefined): Hop {
  const { url, method = 'GET', headers = [], forceBasicAuth, useNetrc } = request;
  if (!/^(https?|ftp|file):/i.test(url)) {
    throw new ModuleFailure(`unknown url type: '${withoutUserInfo(url)}'`, { status: -1n, url });
  }
  const forced: Header[] = credentials && forceBasicAuth ? [['Authorization', basicAuthorization(credentials)]] : [];
  return {
    ...request,
    url: /^http/i.test(url) ? withoutUserInfo(url) : url,
    method,
    headers: [...withoutHeaders(headers, forced.length > 0 ? ['authorization'] : []), ...forced],
    useNetrc: credentials ? false : useNetrc,
  };
}

/** A line break in any of these would start a header, or a setting of the client, that the task did not name. */
function checked(hop: Hop): Hop {
  if (/\p{Cc}/u.test(hop.url) || (/^http/i.test(hop.url) && hop.url.includes(' '))) {
    throw new ModuleFailure(
      `URL can't contain control characters or spaces: ${JSON.stringify(withoutUserInfo(hop.url))}`,
    );
  }
  const [name] = hop.headers.find(([key, value]) => !/^[!-9;-?A-~]+$/.test(key) || /[\r\n]/.test(value)) ?? [];
  if (name !== undefined) throw new ModuleFailure(`Invalid header ${JSON.stringify(name)}`);
  if (/[\r\n]/.test(hop.agent ?? '')) throw new ModuleFailure('Invalid header "User-Agent"');
  return hop;
}

function redirection(hop: Hop, { status = 0, headers }: Reply, request: HttpRequest): Hop | undefined {
  const [location] = headerValues(headers, 'location');
  if (location === undefined || !follows(request.redirects ?? 'urllib2', hop.method, status)) return undefined;
  const url = URL.canParse(location, hop.url) ? new URL(location, hop.url).href : '';
  // A server must not be able to make the host read one of its own files.
  if (!/^(https?|ftp):/.test(url)) return undefined;
  const kept = withoutHeaders(hop.headers, request.unredirectedHeaders ?? []);
  if (status >= 307) return { ...hop, url, headers: kept };
  const keepsMethod = hop.method === 'HEAD' || (status === 301 && hop.method !== 'POST');
  const bodiless = withoutHeaders(kept, ['content-length', 'content-type', 'transfer-encoding']);
  return { ...hop, url, headers: bodiless, body: undefined, method: keepsMethod ? hop.method : 'GET' };
}

function follows(policy: RedirectPolicy, method: string, status: number): boolean {
  if (policy === 'none' || ![301, 302, 303, 307, 308].includes(status)) return false;
  if (policy === 'all' || method === 'GET' || method === 'HEAD') return true;
  return policy === 'urllib2' && method === 'POST' && status < 307;
}

function hostOf(url: string): string {
  return /^\w+:\/\/([^/?#]*)/.exec(url)?.[1]?.toLowerCase() ?? '';
}

/** The cookies of one task. Each goes back only to the host that set it. */
class CookieJar {
  private readonly byHost = new Map<string, Map<string, string>>();

  take({ url }: Hop, reply: Reply): Reply {
    const cookies = this.byHost.get(hostOf(url)) ?? new Map<string, string>();
    for (const header of headerValues(reply.headers, 'set-cookie')) {
      const [, name, value = ''] = /^([^=;]+)=([^;]*)/.exec(header) ?? [];
      if (name !== undefined) cookies.set(name.trim(), value.trim());
    }
    this.byHost.set(hostOf(url), cookies);
    return reply;
  }

  headerFor({ url, headers }: Hop): Header[] {
    const cookies = this.byHost.get(hostOf(url));
    return cookies?.size && headerValues(headers, 'cookie').length === 0 ? [['Cookie', cookieText(cookies)]] : [];
  }

  all(): Map<string, string> {
    return new Map([...this.byHost.values()].flatMap((cookies) => [...cookies]));
  }
}

export function cookieText(cookies: ReadonlyMap<string, string>): string {
  return Array.from(cookies, ([name, value]) => `${name}=${value}`).join('; ');
}
