import { recorded } from '../../effects/evaluation.js';
import { UserError } from '../../errors/user-error.js';
import { classOf, type Arguments } from '../../values/arguments.js';
import { toText } from '../../values/print.js';
import { defined, Undefined, Unopened } from '../../values/undefined.js';
import type { Value } from '../../values/value.js';
import { seal, unseal } from '../../vault/cipher.js';
import { formatEnvelope, isEncrypted, parseEnvelope } from '../../vault/envelope.js';
import { hashPassword } from '../passwords/hash-password.js';
import { wholeNumber } from '../plugin-options.js';
import type { CallContext } from '../plugin.js';
import { bytesOf } from './encodings.js';
import type { FilterTable } from './table.js';

const SCHEMES: Readonly<Record<string, string>> = {
  md5: 'md5_crypt',
  blowfish: 'bcrypt',
  sha256: 'sha256_crypt',
  sha512: 'sha512_crypt',
};

export const secretFilters: FilterTable = { password_hash: passwordHash, vault, unvault: { withUndefined: unvault } };

function passwordHash(input: Value, args: Arguments, { templater }: CallContext): Value {
  const type = args.text('hashtype', 'sha512');
  const salt = args.optional('salt');
  const settings = {
    salt: salt === undefined ? undefined : toText(salt),
    saltSize: args.optionalInteger('salt_size'),
    rounds: Number(wholeNumber(args.optional('rounds') ?? 0n, 'rounds')),
    ident: args.optionalText('ident'),
  };
  return hashPassword(
    textOr(input, 'secret must be unicode or bytes'),
    SCHEMES[type] ?? type,
    settings,
    templater.services.caches,
  );
}

function vault(input: Value, args: Arguments): Value {
  const [secret, salt] = [secretOf(args), args.optional('salt')];
  const label = args.text('vault_id', 'filter_default');
  if (args.flag('wrap_object')) throw new UserError("'wrap_object' is not supported");
  const plaintext = bytesOf(textOr(input, 'Can only vault strings'));
  const sealWith = (fixedSalt?: Buffer): ReturnType<typeof seal> => seal(plaintext, Buffer.from(secret), fixedSalt);
  const sealed = salt ? sealWith(bytesOf(salt)) : recorded(sealWith, `vault ${JSON.stringify([input, secret])}`);
  return formatEnvelope({ ...sealed, label: label === 'default' ? undefined : label });
}

function unvault(input: Value, args: Arguments, { templater: { services } }: CallContext): Value {
  // A `!vault` value is opened with the secret that is given, whether or not the run has its password.
  if (input instanceof Undefined && !(input instanceof Unopened)) return input;
  const tagged = input instanceof Unopened ? input.envelope : services.vaultTexts.ciphertextOf(toText(input));
  const [text, secret] = [tagged ?? textOr(input, 'Vault should be in the form of a string'), secretOf(args)];
  // The one secret is tried whatever the label.
  args.given('vault_id');
  if (!isEncrypted(Buffer.from(text))) return text;
  const envelope = parseEnvelope(text);
  if ('fault' in envelope) throw new UserError(`the vault text is damaged: ${envelope.fault}`);
  const plaintext = unseal(envelope, Buffer.from(secret));
  if (!plaintext)
    throw new UserError('Unable to decrypt: Decryption failed (no vault secrets were found that could decrypt).');
  services.vaultTexts.addValue(plaintext.toString());
  return plaintext.toString();
}

function secretOf(args: Arguments): string {
  return textOr(defined(args.value('secret')), 'Secret passed is required to be a string');
}

function textOr(value: Value, refusal: string): string {
  if (typeof value === 'string') return value;
  throw new UserError(`${refusal}, instead we got ${classOf(value)}.`);
}
