import { LinkError, limitReached } from '../link.js';
import { DialError } from './dialer.js';
import type { Profile } from './profile.js';
import { NeedsSystemSsh } from './request.js';
import { Silence } from './watchdog.js';

// The words of OpenSSH, which people search their logs for.
const WORDS_FOR_CODE: Readonly<Record<string, string>> = {
  ENOTFOUND: 'Could not resolve hostname',
  EAI_AGAIN: 'Could not resolve hostname for now',
  EHOSTUNREACH: 'No route to host',
  ENETUNREACH: 'Network is unreachable',
  ETIMEDOUT: 'Connection timed out',
};

/** Sorts a failed login of the built-in client: worth repeating, one for the system's `ssh`, or final. */
export function loginFailure(
  error: NodeJS.ErrnoException,
  { host, port }: Profile,
  { trusted, sentPassword }: { trusted: boolean; sentPassword: boolean },
): Error {
  if (error instanceof LinkError || error instanceof NeedsSystemSsh) return error;
  const start = `connect to host ${host} port ${port}`;
  const { code = '', syscall, message } = error;
  const limit = limitReached(error);
  if (limit !== undefined) return new LinkError(`${start}: ${limit}`);
  if (sentPassword) return new LinkError(`${start}: ${message}`);
  if (code === 'ECONNREFUSED') return new DialError(`${start}: Connection refused`, 'refused');
  const cut = code === 'ECONNRESET' || code === 'EPIPE' || /before handshake|No response/.test(message);
  if (cut && !trusted) return new DialError(`${start}: the host closed the connection`, 'dropped');
  if (cut || syscall !== undefined || error instanceof Silence || error instanceof AggregateError) {
    return new DialError(
      `${start}: ${cut ? 'the host closed the connection' : (WORDS_FOR_CODE[code] ?? (message || code))}`,
      'network',
    );
  }
  return new NeedsSystemSsh(`the built-in client failed: ${message}`);
}
