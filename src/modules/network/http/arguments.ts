import { toText } from '../../../values/print.js';
import { arg, type ArgumentsOf } from '../../arguments.js';
import { DEFAULT_AGENT, type Header, type HttpRequest } from './request.js';

/** The arguments that `get_url` and `uri` share. */
export const HTTP_ARGUMENTS = {
  url: arg.string(),
  force: arg.boolean().default(false),
  headers: arg.dict().optional(),
  http_agent: arg.string().default(DEFAULT_AGENT),
  timeout: arg.integer().default(10),
  url_username: arg.string().optional(),
  url_password: arg.string().optional().alias('password').secret(),
  force_basic_auth: arg.boolean().default(false),
  use_gssapi: arg.boolean().default(false),
  use_netrc: arg.boolean().default(true),
  use_proxy: arg.boolean().default(true),
  validate_certs: arg.boolean().default(true),
  client_cert: arg.path().optional(),
  client_key: arg.path().optional(),
  ciphers: arg.list(arg.string()).optional(),
  decompress: arg.boolean().default(true),
  unredirected_headers: arg.list(arg.string()).default([]),
};

export function requestOf(args: ArgumentsOf<typeof HTTP_ARGUMENTS>): HttpRequest & { readonly headers: Header[] } {
  const headers = Array.from(args.headers ?? [], ([name, value]): Header => [toText(name), toText(value)]);
  return {
    url: args.url,
    headers: args.force ? [...headers, ['Cache-Control', 'no-cache']] : headers,
    agent: args.http_agent,
    timeoutSeconds: args.timeout,
    username: args.url_username,
    password: args.url_password,
    forceBasicAuth: args.force_basic_auth,
    useGssapi: args.use_gssapi,
    useNetrc: args.use_netrc,
    useProxy: args.use_proxy,
    validateCerts: args.validate_certs,
    clientCert: args.client_cert,
    clientKey: args.client_key,
    ciphers: args.ciphers,
    decompress: args.decompress,
    unredirectedHeaders: args.unredirected_headers,
  };
}
