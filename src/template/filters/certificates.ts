import type { X509Certificate } from 'node:crypto';
import { UserError } from '../../errors/user-error.js';
import { requireText } from '../../values/arguments.js';
import { dict, type Dict } from '../../values/value.js';
import { timeNow } from '../clock.js';
import { Network } from '../network/network.js';
import { crypto } from '../on-demand.js';
import type { FilterTable } from './table.js';

const HASHES = ['md5', 'sha1', 'sha224', 'sha256', 'sha384', 'sha512'];
const KEY_TYPES: Readonly<Record<string, string>> = {
  rsa: 'RSA',
  dsa: 'DSA',
  ec: 'ECC',
  ed25519: 'Ed25519',
  ed448: 'Ed448',
};
const LONG_NAMES: Readonly<Record<string, string>> = {
  C: 'countryName',
  ST: 'stateOrProvinceName',
  L: 'localityName',
  O: 'organizationName',
  OU: 'organizationalUnitName',
  CN: 'commonName',
  DC: 'domainComponent',
  UID: 'userId',
};

export const certificateFilters: FilterTable = {
  'community.crypto.x509_certificate_info': (input) => describe(parse(requireText(input))),
};

function parse(pem: string): X509Certificate {
  try {
    return new (crypto().X509Certificate)(pem);
  } catch (cause) {
    throw new UserError('the input is not a certificate in PEM form', { cause });
  }
}

function describe(certificate: X509Certificate): Dict {
  const { publicKey, validFrom, validTo } = certificate;
  const [subject, issuer] = [nameParts(certificate.subject), nameParts(certificate.issuer)];
  return dict({
    subject: new Map(subject),
    subject_ordered: subject,
    issuer: new Map(issuer),
    issuer_ordered: issuer,
    subject_alt_name: certificate.subjectAltName?.split(', ').map(alternativeName) ?? null,
    not_before: asn1Time(validFrom),
    not_after: asn1Time(validTo),
    expired: Date.parse(validTo) < timeNow(),
    public_key: publicKey.export({ type: 'spki', format: 'pem' }).toString(),
    public_key_type: KEY_TYPES[publicKey.asymmetricKeyType ?? ''],
    public_key_fingerprints: fingerprints(publicKey.export({ type: 'spki', format: 'der' })),
    fingerprints: fingerprints(certificate.raw),
    serial_number: BigInt(`0x${certificate.serialNumber}`),
  });
}

/** Node gives one part a line, with the escapes of RFC 2253, and nothing for an empty name. */
function nameParts(name = ''): [string, string][] {
  return Array.from(name.matchAll(/([^=\n ]+)=((?:\\.|(?! \+ ).)*)/g), ([, key = '', value = '']) => [
    LONG_NAMES[key] ?? key,
    value.replace(/\\(.)/g, '$1'),
  ]);
}

function alternativeName(name: string): string {
  return name.replace(/^IP Address:(.*)/, (_, address: string) => `IP:${Network.parse(address)?.format() ?? address}`);
}

function asn1Time(time: string): string {
  return new Date(time).toISOString().replace(/[-:T]|\.\d+/g, '');
}

function fingerprints(bytes: Buffer): Dict {
  return new Map(
    HASHES.map((name) => [
      name,
      crypto()
        .createHash(name)
        .update(bytes)
        .digest('hex')
        .replace(/..(?=.)/g, '$&:'),
    ]),
  );
}
