import { accessSync, constants, existsSync, mkdtempSync, realpathSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, dirname, join } from 'node:path';
import { makeFolder } from '../../disk/make-folder.js';
import { onFile } from '../../disk/file-error.js';
import { displayPath } from '../../errors/position.js';
import { UserError } from '../../errors/user-error.js';
import { encrypt } from '../../vault/keyring.js';
import { UsageError } from '../main.js';
import { runEditor } from './editor.js';
import { readEncrypted, writeOutput } from './files.js';
import { requireFiles, type VaultRequest } from './request.js';

export async function create(request: VaultRequest): Promise<void> {
  const { line, settings, passwords } = request;
  const [path = '', other] = requireFiles(request);
  if (other !== undefined) throw new UsageError('create takes one file');
  if (existsSync(path)) throw new UserError(`${displayPath(path)} exists`, { hint: 'change it with "edit"' });
  if (!process.stdout.isTTY && !line.has('skip-tty-check')) {
    throw new UsageError('there is no terminal for the editor', { hint: '--skip-tty-check starts it all the same' });
  }
  const secret = await passwords.toEncrypt();
  onFile('make the folder of', path, () => makeFolder(dirname(path)));
  requireWritable(path);
  const text = await runEditor(settings.editor, basename(path), Buffer.alloc(0));
  save(path, encrypt(text, secret, settings.vaultEncryptSalt));
}

export async function edit(request: VaultRequest): Promise<void> {
  const { line, settings, passwords } = request;
  const paths = requireFiles(request);
  const keyring = await passwords.toOpen();
  const chosen = line.has('encrypt-vault-id') ? passwords.choose(keyring) : undefined;
  for (const path of paths) {
    const { plaintext, secret, label = 'default' } = await readEncrypted(path, keyring);
    requireWritable(realpathSync(path));
    const text = await runEditor(settings.editor, basename(path), plaintext);
    // Each encryption gives other bytes, which version control would show as a change.
    if (text.equals(plaintext) && chosen === undefined) continue;
    save(path, encrypt(text, chosen ?? { ...secret, label }, settings.vaultEncryptSalt));
  }
}

/** Before the editor starts, so that no work is typed in vain. */
function requireWritable(path: string): void {
  onFile('write in the folder of', path, () => accessSync(dirname(path), constants.W_OK));
}

function save(path: string, encrypted: string): void {
  try {
    writeOutput(path, encrypted, 'kept');
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    const rescue = join(
      onFile('write', tmpdir(), () => mkdtempSync(join(tmpdir(), 'conn3x-vault-'))),
      basename(path),
    );
    writeOutput(rescue, encrypted, 'private');
    throw new UserError(error.message, { hint: `your text is kept, encrypted, in ${rescue}` });
  }
}
