/** The parts of a vault text, in format 1.1 or 1.2. Only 1.2 has a label. */
export interface Envelope {
  readonly label: string | undefined;
  readonly salt: Buffer;
  readonly signature: Buffer;
  readonly ciphertext: Buffer;
}

const MARK = '$ANSIBLE_VAULT';
const LINE = /.{1,80}/g;

/** Needs only the first bytes of the content. */
export function isEncrypted(content: Buffer): boolean {
  return content.toString('latin1', 0, MARK.length) === MARK;
}

/** The envelope, or what is wrong with the text. */
export function parseEnvelope(text: string): Envelope | { readonly fault: string } {
  const [header = '', ...lines] = text.split('\n');
  const [mark, version, cipher, label] = header.split(';').map((field) => field.trim());
  if (mark !== MARK) return { fault: `it does not start with ${MARK}` };
  if (version === undefined || cipher !== 'AES256') return { fault: 'its first line does not name the cipher AES256' };
  // The body is hex twice over: the hex of three lines of hex.
  const fields =
    fromHex(lines.map((line) => line.trim()).join(''))
      ?.toString('latin1')
      .split('\n') ?? [];
  const [salt, signature, ciphertext] = fields.map(fromHex);
  if (!salt || !signature || !ciphertext || fields.length > 3) return { fault: 'it is damaged or cut short' };
  return { label, salt, signature, ciphertext };
}

export function formatEnvelope({ label, salt, signature, ciphertext }: Envelope): string {
  const header = label === undefined ? `${MARK};1.1;AES256` : `${MARK};1.2;AES256;${label}`;
  const fields = [salt, signature, ciphertext].map((field) => field.toString('hex'));
  const lines = Buffer.from(fields.join('\n')).toString('hex').match(LINE) ?? [];
  return `${header}\n${lines.join('\n')}\n`;
}

function fromHex(text: string): Buffer | undefined {
  const bytes = Buffer.from(text, 'hex');
  return bytes.length * 2 === text.length ? bytes : undefined;
}
