import { UserError } from '../../errors/user-error.js';
import type { Arguments } from '../../values/arguments.js';
import { Bytes } from '../../values/bytes.js';
import { encodingNamed } from '../../values/encoding.js';
import { toText } from '../../values/print.js';
import type { Value } from '../../values/value.js';
import { crypto } from '../on-demand.js';
import type { FilterTable } from './table.js';

const ANSIBLE_NAMESPACE = '361E6D51-FAEC-444A-9079-341386DA8E2E';
const OPENSSL_NAMES: Readonly<Record<string, string>> = { blake2b: 'blake2b512', blake2s: 'blake2s256' };

export const encodingFilters: FilterTable = {
  b64encode: (input, args) => {
    const text = bytesOf(input, args.text('encoding', 'utf-8')).toString('base64');
    return args.flag('urlsafe') ? text.replaceAll('+', '-').replaceAll('/', '_') : text;
  },
  b64decode,
  hash: (input, args) => digest(args.text('hashtype', 'sha1'), input),
  checksum: (input) => digest('sha1', input),
  sha1: (input) => digest('sha1', input),
  md5: (input) => digest('md5', input),
  to_uuid: toUuid,
};

export function bytesOf(value: Value, encoding = 'utf-8'): Buffer {
  return value instanceof Bytes ? value.data : encodingNamed(encoding).encode(toText(value));
}

function b64decode(input: Value, args: Arguments): Value {
  const encoding = args.text('encoding', 'utf-8');
  const foreign = args.flag('urlsafe') ? /[^\w+/=-]/g : /[^a-z\d+/=]/gi;
  const text = (input instanceof Bytes ? input.data.toString() : toText(input)).replace(foreign, '');
  // Padding counts only at the end. Anywhere else it is passed over.
  const digits = text.replaceAll('=', '');
  const missing = (4 - (digits.length % 4)) % 4;
  if (missing === 3 || !text.endsWith('='.repeat(missing)))
    throw new UserError('Incorrect padding: the input is not base64');
  return encodingNamed(encoding).decode(Buffer.from(digits, 'base64'));
}

function digest(algorithm: string, input: Value): string {
  const name = OPENSSL_NAMES[algorithm] ?? algorithm.toLowerCase().replace('_', '-');
  if (!crypto().getHashes().includes(name)) throw new UserError(`unsupported hash type ${algorithm}`);
  return crypto().createHash(name).update(bytesOf(input)).digest('hex');
}

/** A UUID of version 5. */
function toUuid(input: Value, args: Arguments): Value {
  const given = toText(args.value('namespace', ANSIBLE_NAMESPACE));
  const namespace = given.replace(/^urn:uuid:|[{}-]/g, '');
  if (!/^[\da-f]{32}$/i.test(namespace))
    throw new UserError(`Invalid value '${given}' for 'namespace': badly formed hexadecimal UUID string`);
  const bytes = crypto().createHash('sha1').update(namespace, 'hex').update(bytesOf(input)).digest();
  bytes.writeUInt8((bytes.readUInt8(6) & 0x0f) | 0x50, 6);
  bytes.writeUInt8((bytes.readUInt8(8) & 0x3f) | 0x80, 8);
  return bytes.toString('hex', 0, 16).replace(/^(.{8})(.{4})(.{4})(.{4})/, '$1-$2-$3-$4-');
}
