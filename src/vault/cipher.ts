import type { Envelope } from './envelope.js';

const ROUNDS = 10_000;
const KEY_BYTES = 32;
const BLOCK_BYTES = 16;

/** Loaded when first needed: most runs open no vault, and the import takes milliseconds. */
const crypto = (): typeof import('node:crypto') => process.getBuiltinModule('node:crypto');

/** AES-256-CTR, signed with HMAC-SHA256. The format pads as PKCS #7 does, although CTR needs no padding. */
export function seal(plaintext: Buffer, password: Buffer, fixedSalt?: Buffer): Omit<Envelope, 'label'> {
  const salt = fixedSalt ?? crypto().randomBytes(KEY_BYTES);
  const { key, signingKey, counter } = deriveKeys(password, salt);
  const padding = BLOCK_BYTES - (plaintext.length % BLOCK_BYTES);
  const padded = Buffer.concat([plaintext, Buffer.alloc(padding, padding)]);
  const ciphertext = crypto().createCipheriv('aes-256-ctr', key, counter).update(padded);
  return { salt, signature: sign(ciphertext, signingKey), ciphertext };
}

/** Gives `undefined` if the password is wrong or the text was altered: the signature cannot tell which. */
export function unseal({ salt, signature, ciphertext }: Envelope, password: Buffer): Buffer | undefined {
  const { key, signingKey, counter } = deriveKeys(password, salt);
  const expected = sign(ciphertext, signingKey);
  if (signature.length !== expected.length || !crypto().timingSafeEqual(signature, expected)) return undefined;
  const padded = crypto().createDecipheriv('aes-256-ctr', key, counter).update(ciphertext);
  return padded.subarray(0, padded.length - (padded.at(-1) ?? 0));
}

function deriveKeys(password: Buffer, salt: Buffer): { key: Buffer; signingKey: Buffer; counter: Buffer } {
  const bytes = crypto().pbkdf2Sync(password, salt, ROUNDS, 2 * KEY_BYTES + BLOCK_BYTES, 'sha256');
  return {
    key: bytes.subarray(0, KEY_BYTES),
    signingKey: bytes.subarray(KEY_BYTES, 2 * KEY_BYTES),
    counter: bytes.subarray(2 * KEY_BYTES),
  };
}

function sign(ciphertext: Buffer, signingKey: Buffer): Buffer {
  return crypto().createHmac('sha256', signingKey).update(ciphertext).digest();
}
