import type { HostReader } from '../../host/access.js';
import { CHECKSUM_ALGORITHMS, type ChecksumAlgorithm } from '../../host/files/inspect-options.js';
import { ModuleFailure } from '../module.js';
import { downloadBytes } from './download.js';
import { withoutUserInfo, type HttpRequest } from './http/request.js';
import { lastSegmentOf } from './http/saved-body.js';

export interface ExpectedChecksum {
  readonly algorithm: ChecksumAlgorithm;
  /** The digest, or the URL of a file that lists it. */
  readonly source: string;
}

export function parseChecksum(text: string): ExpectedChecksum {
  const [, name, source] = /^([^:]*):(.*)/s.exec(text) ?? [];
  if (source === undefined)
    throw new ModuleFailure('The checksum parameter has to be in format <algorithm>:<checksum>');
  const algorithm = CHECKSUM_ALGORITHMS.find((known) => known === name?.toLowerCase());
  if (algorithm !== undefined) return { algorithm, source };
  throw new ModuleFailure(
    `Could not hash with algorithm '${name}'. Available algorithms: ${CHECKSUM_ALGORITHMS.join(', ')}`,
  );
}

/** The digest that the download of `request` must have, in lower case. */
export async function expectedDigest(
  { source }: ExpectedChecksum,
  request: HttpRequest,
  reader: HostReader,
): Promise<string> {
  const isListed = /^(https?|ftp|file):/.test(source);
  const written = isListed ? listedDigest(await downloadBytes(reader, source, request), request.url, source) : source;
  const digest = written.replace(/\W+/g, '').toLowerCase();
  if (!/^[\da-f]+$/.test(digest)) throw new ModuleFailure('The checksum format is invalid');
  return digest;
}

/** Reads a bare digest, what `sha256sum` prints, and what it prints with `--tag`. */
function listedDigest(listing: Buffer, url: string, source: string): string {
  const lines = listing.toString().trim().split(/\s*\n/);
  if (lines.length === 1 && /^\S+$/.test(lines[0] ?? '')) return lines[0] ?? '';
  const wanted = lastSegmentOf(url);
  for (const line of lines) {
    const { name, digest } =
      (/^[\w-]+ ?\((?<name>.*)\) ?= (?<digest>\S+)$/.exec(line) ?? /^(?<digest>\S+) [ *]?(?<name>.*)/.exec(line))
        ?.groups ?? {};
    if (digest !== undefined && [wanted, wanted.replace(/^\.+/, '')].includes(name?.replace(/^[./]+/, '') ?? ''))
      return digest;
  }
  throw new ModuleFailure(`Unable to find a checksum for file '${wanted}' in '${withoutUserInfo(source)}'`);
}
