import type { HostReader } from '../../../host/access.js';
import { operand } from '../../../host/files/paths.js';
import { stdoutText, succeeded } from '../../../host/command-result.js';
import { sh } from '../../../host/script.js';

// These keep gpg from making a home folder, a keyring or a database of trust.
const SHOW_KEYS = [
  'gpg',
  '--batch',
  '--no-options',
  '--no-keyring',
  '--trust-model=always',
  '--with-colons',
  '--show-keys',
];

/** The long ids of the keys and subkeys in a keyring, or in all that apt trusts. An expired key counts as missing. */
export async function trustedKeyIds(reader: HostReader, keyring: string | undefined): Promise<string[]> {
  const files = keyring
    ? sh`${operand(keyring)}`
    : sh`/etc/apt/trusted.gpg /etc/apt/trusted.gpg.d/*.gpg /etc/apt/trusted.gpg.d/*.asc`;
  // `apt-key list` takes ten times as long. gpg fails for a file that has no key, and goes on to the next,
  // so its failure counts only if it does not work at all.
  const outcome = await reader.query(sh`set --
    for file in ${files}; do [ ! -s "$file" ] || { true <"$file" || exit; set -- "$@" "$file"; }; done
    ${SHOW_KEYS} -- "$@" || gpg --no-options --version >/dev/null`);
  return idsIn(stdoutText(succeeded(outcome, "listing apt's keys")), /^(?:pub|sub):[^e:]?:/);
}

/** The long id of the first key in some bytes, or in a file on the host. */
export async function firstKeyId(
  reader: HostReader,
  key: Buffer | { readonly file: string },
): Promise<string | undefined> {
  const outcome = Buffer.isBuffer(key)
    ? await reader.query(SHOW_KEYS, { stdin: key })
    : await reader.query([...SHOW_KEYS, '--', operand(key.file)]);
  if (outcome.code === 127) succeeded(outcome, 'reading a key');
  return idsIn(stdoutText(outcome), /^pub:/)[0];
}

function idsIn(listing: string, wanted: RegExp): string[] {
  return listing.split('\n').flatMap((line) => (wanted.test(line) ? (line.split(':')[4] ?? []) : []));
}
