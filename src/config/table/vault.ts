import { optional, setting } from '../definition.js';
import { boolean, list, path, string } from '../setting-types.js';

export const VAULT_SETTINGS = {
  vaultPasswordFile: optional(path, {
    keys: ['defaults.vault_password_file'],
    variables: ['ANSIBLE_VAULT_PASSWORD_FILE'],
    ansibleName: 'DEFAULT_VAULT_PASSWORD_FILE',
    meaning: 'File or script that gives a vault password.',
  }),
  vaultIdentityList: setting(list, '', {
    keys: ['defaults.vault_identity_list'],
    variables: ['ANSIBLE_VAULT_IDENTITY_LIST'],
    ansibleName: 'DEFAULT_VAULT_IDENTITY_LIST',
    meaning: 'Vault ids, each as `--vault-id` takes it.',
  }),
  vaultIdentity: setting(string, 'default', {
    keys: ['defaults.vault_identity'],
    variables: ['ANSIBLE_VAULT_IDENTITY'],
    ansibleName: 'DEFAULT_VAULT_IDENTITY',
    meaning: 'Label of passwords that have none.',
  }),
  vaultIdMatch: setting(boolean, 'false', {
    keys: ['defaults.vault_id_match'],
    variables: ['ANSIBLE_VAULT_ID_MATCH'],
    ansibleName: 'DEFAULT_VAULT_ID_MATCH',
    meaning: 'Tries only the passwords whose label the secret names.',
  }),
  vaultEncryptIdentity: optional(string, {
    keys: ['defaults.vault_encrypt_identity'],
    variables: ['ANSIBLE_VAULT_ENCRYPT_IDENTITY'],
    ansibleName: 'DEFAULT_VAULT_ENCRYPT_IDENTITY',
    meaning: 'Label of the password to encrypt with.',
  }),
  vaultEncryptSalt: optional(string, {
    keys: ['defaults.vault_encrypt_salt'],
    variables: ['ANSIBLE_VAULT_ENCRYPT_SALT'],
    ansibleName: 'VAULT_ENCRYPT_SALT',
    meaning: 'A fixed salt in place of a random one.',
  }),
  askVaultPass: setting(boolean, 'false', {
    flag: '--ask-vault-pass',
    keys: ['defaults.ask_vault_pass'],
    variables: ['ANSIBLE_ASK_VAULT_PASS'],
    ansibleName: 'DEFAULT_ASK_VAULT_PASS',
    meaning: 'Asks for a vault password.',
  }),
  editor: setting(string, 'vi', {
    keys: ['defaults.editor'],
    variables: ['EDITOR', 'ANSIBLE_EDITOR'],
    ansibleName: 'EDITOR',
    meaning: 'Editor for `conn3x-vault`.',
  }),
};
