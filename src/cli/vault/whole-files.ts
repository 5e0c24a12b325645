// Each action works out every file before it writes the first, so that one bad file leaves all as they were.
import { UserError } from '../../errors/user-error.js';
import { isEncrypted } from '../../vault/envelope.js';
import { encrypt } from '../../vault/keyring.js';
import { UsageError } from '../main.js';
import { nameOf, readEncrypted, readInput, STREAM, wiping, writeOutput } from './files.js';
import { requireFiles, tell, type VaultRequest } from './request.js';

export async function encryptFiles(request: VaultRequest): Promise<void> {
  const [paths, output] = [inputsOf(request), request.line.last('output')];
  const secret = await request.passwords.toEncrypt();
  const texts = await forEach(paths, async (path) => {
    const content = await readInput(path);
    if (isEncrypted(content)) throw new UserError(`${nameOf(path)} is already encrypted`);
    return encrypt(content, secret, request.settings.vaultEncryptSalt);
  });
  for (const [path, text] of texts) {
    if (output === undefined && path !== STREAM) wiping(path, () => writeOutput(path, text, 'private'));
    else writeOutput(output ?? path, text, 'private');
  }
  tell(request, 'Encryption successful');
}

export async function decryptFiles(request: VaultRequest): Promise<void> {
  const paths = inputsOf(request);
  const keyring = await request.passwords.toOpen();
  for (const [path, { plaintext }] of await forEach(paths, (input) => readEncrypted(input, keyring))) {
    writeOutput(request.line.last('output') ?? path, plaintext, 'private');
  }
  tell(request, 'Decryption successful');
}

export async function viewFiles(request: VaultRequest): Promise<void> {
  const paths = requireFiles(request);
  const keyring = await request.passwords.toOpen();
  for (const path of paths) {
    const { plaintext } = await readEncrypted(path, keyring);
    process.stdout.write(plaintext);
    if (plaintext.subarray(-1).toString() !== '\n') process.stdout.write('\n');
  }
}

export async function rekeyFiles(request: VaultRequest): Promise<void> {
  const paths = requireFiles(request);
  const keyring = await request.passwords.toOpen();
  const opened = await forEach(paths, (path) => readEncrypted(path, keyring));
  const secret = await request.passwords.toRekey();
  for (const [path, { plaintext }] of opened) {
    writeOutput(path, encrypt(plaintext, secret, request.settings.vaultEncryptSalt), 'kept');
  }
  tell(request, 'Rekey successful');
}

function inputsOf({ operands, line }: VaultRequest): readonly string[] {
  if (line.has('output') && operands.length > 1) throw new UsageError('--output takes one file to read');
  return operands.length > 0 ? operands : [STREAM];
}

async function forEach<T>(paths: readonly string[], step: (path: string) => Promise<T>): Promise<Map<string, T>> {
  const results = new Map<string, T>();
  for (const path of new Set(paths)) results.set(path, await step(path));
  return results;
}
