import { create, edit } from './edit.js';
import { encryptStrings } from './encrypt-string.js';
import type { VaultFlag } from './flags.js';
import type { VaultRequest } from './request.js';
import { decryptFiles, encryptFiles, rekeyFiles, viewFiles } from './whole-files.js';

interface Action {
  /** Beside those that give passwords. */
  readonly flags: readonly VaultFlag[];
  run(request: VaultRequest): Promise<void>;
}

export const ACTIONS = new Map<string, Action>([
  ['create', { run: create, flags: ['encrypt-vault-id', 'skip-tty-check'] }],
  ['edit', { run: edit, flags: ['encrypt-vault-id'] }],
  ['view', { run: viewFiles, flags: [] }],
  ['encrypt', { run: encryptFiles, flags: ['encrypt-vault-id', 'output'] }],
  ['decrypt', { run: decryptFiles, flags: ['output'] }],
  [
    'encrypt_string',
    { run: encryptStrings, flags: ['encrypt-vault-id', 'output', 'name', 'stdin-name', 'prompt', 'show-input'] },
  ],
  ['rekey', { run: rekeyFiles, flags: ['encrypt-vault-id', 'new-vault-id', 'new-vault-password-file'] }],
]);
