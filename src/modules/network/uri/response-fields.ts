import { encodingNamed } from '../../../values/encoding.js';
import { fromJson, JsonError } from '../../../values/json.js';
import type { Fields, Value } from '../../../values/value.js';
import { headerValues } from '../http/request.js';
import { cookieText, describeResponse, isSuccess, type HttpResponse } from '../http/send.js';

// A server could otherwise decide through a header how the task ends, or what the host's facts are.
const RESERVED_KEYS = /^(changed|failed|skipped|unreachable|rc|diff|warnings|results|json|content|_?ansible_.*)$/;

/** The result of `uri`: each header under its name in lower case, and the body as text and as JSON. */
export function responseFields(response: HttpResponse, askedUrl: string, returnsContent: boolean): Fields {
  const { fault, status = 200, cookies, body } = response;
  const ok = isSuccess(response);
  const [contentType = ''] = headerValues(response.headers, 'content-type');
  const isJson = /^[^;]*[/+](json|javascript)\s*(;|$)/i.test(contentType);
  const text = returnsContent || isJson ? decoded(body ?? Buffer.alloc(0), contentType) : '';
  return {
    ...headerFields(response),
    ...(ok && { cookies: new Map(cookies), cookies_string: cookieText(cookies) }),
    status: BigInt(fault === undefined ? status : -1),
    msg: describeResponse(response),
    url: ok ? response.url : askedUrl,
    redirected: ok && response.redirected,
    content: returnsContent ? text : undefined,
    json: isJson ? jsonIn(text) : undefined,
  };
}

function headerFields({ headers, url }: HttpResponse): Fields {
  const fields = new Map<string, string>();
  for (const [name, value] of headers) {
    const key = name.toLowerCase().replaceAll('-', '_');
    if (!RESERVED_KEYS.test(key)) fields.set(key, fields.has(key) ? `${fields.get(key)}, ${value}` : value);
  }
  const location = fields.get('location');
  if (location !== undefined && !URL.canParse(location) && URL.canParse(location, url)) {
    fields.set('location', new URL(location, url).href);
  }
  return Object.fromEntries(fields);
}

function decoded(body: Buffer, contentType: string): string {
  return encodingNamed(/;\s*charset="?([\w-]+)/i.exec(contentType)?.[1]).decode(body);
}

function jsonIn(text: string): Value | undefined {
  try {
    return fromJson(text);
  } catch (error) {
    if (error instanceof JsonError) return undefined;
    throw error;
  }
}
