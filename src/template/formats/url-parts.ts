import { UserError } from '../../errors/user-error.js';
import { dict, type Dict } from '../../values/value.js';

const URL_PARTS = /^(?:([a-z][a-z\d+.-]*):)?(?:\/\/([^/?#]*))?([^?#]*)(?:\?([^#]*))?(?:#(.*))?$/is;

/** Python's `urlsplit`, which takes any text and changes next to nothing. The WHATWG parser does neither. */
export function urlParts(url: string): Dict {
  const [, scheme = '', netloc = '', path = '', query = '', fragment = ''] =
    URL_PARTS.exec(url.trimStart().replace(/[\t\r\n]/g, '')) ?? [];
  if (netloc.includes('[') !== netloc.includes(']')) throw new UserError('a bracket of the IPv6 address is missing');
  const [, username = null, password = null, address = ''] = /^(?:([^:]*)(?::(.*))?@)?(.*)$/s.exec(netloc) ?? [];
  const [, bracketed, bare, port] = /^(?:\[([^\]]*)\]|([^:]*))(?::(.*))?/s.exec(address) ?? [];
  if (port && !(/^\d+$/.test(port) && Number(port) <= 0xffff)) throw new UserError('the port of the URL is not valid');
  return dict({
    fragment,
    hostname: (bracketed ?? bare)?.replace(/^[^%]*/, (host) => host.toLowerCase()) || null,
    netloc,
    password,
    path,
    port: port ? BigInt(port) : null,
    query,
    scheme: scheme.toLowerCase(),
    username,
  });
}
