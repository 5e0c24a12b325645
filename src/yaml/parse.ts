import { LIMITS } from '../errors/limits.js';
import { displayPath, type Position, type SourceFile } from '../errors/position.js';
import { LoadError } from '../errors/user-error.js';
import { EncryptedText, TemplateText, type RawValue } from '../values/raw-value.js';
import type { Value } from '../values/value.js';
import { Keyring } from '../vault/keyring.js';
import type { VaultTexts } from '../vault/vault-texts.js';
import type { ComposeRules, Entry } from './collections.js';
import { Composer } from './compose.js';
import { readEvents } from './events.js';

export interface ParseOptions {
  readonly vault?: Keyring | undefined;
  /** Is told what comes out of a vault. */
  readonly vaultTexts?: VaultTexts | undefined;
  readonly warn?: ((message: string, position?: Position) => void) | undefined;
  readonly duplicateKeys?: 'warn' | 'error' | 'ignore' | undefined;
}

/** One of the user's own files. As in Ansible, it is JSON if it can be, and else YAML. An empty one gives null. */
export function parseYaml(file: SourceFile, options: ParseOptions = {}): RawValue {
  requireSize(file.path, file.text.length);
  const stream = readEvents(file);
  const isJson = isJsonText(file.text);
  const composer = new Composer(file, stream, {
    isJson,
    trusted: true,
    encrypted: (ciphertext, position) => encryptedText(ciphertext, position, options),
    onDuplicateKey: (entry) => isJson || reportDuplicate(entry, options),
  });
  const value = onlyDocument(composer);
  if (file.decrypted && options.vaultTexts) addValues(value, options.vaultTexts);
  return value;
}

function addValues(raw: RawValue, texts: VaultTexts): void {
  if (raw instanceof Map || Array.isArray(raw)) for (const part of raw.values()) addValues(part, texts);
  else if (typeof raw === 'string' || typeof raw === 'bigint') texts.addValue(String(raw));
  else if (raw instanceof TemplateText) texts.addValue(raw.source);
}

/** YAML from anywhere: nothing in it becomes a template. */
export function parseYamlData(text: string): Value {
  return toData(onlyDocument(dataComposer(text)));
}

/** The same, for text that may hold several documents. */
export function parseYamlDocuments(text: string): Value[] {
  const composer = dataComposer(text);
  const documents: Value[] = [];
  for (let node = composer.nextDocument(); node; node = composer.nextDocument()) documents.push(toData(node.value));
  return documents;
}

export function isJsonText(text: string): boolean {
  if (!/^\s*[[{"\d-]/.test(text)) return false;
  try {
    // Python's JSON also has these two words. Inside a string, the replacement does no harm.
    JSON.parse(text.replace(/\bNaN\b|\bInfinity\b/g, '0'));
    return true;
  } catch {
    return false;
  }
}

export function requireSize(path: string, bytes: number): void {
  if (bytes > LIMITS.fileBytes) {
    throw new LoadError(`${displayPath(path)} is larger than the limit of ${LIMITS.fileBytes / 2 ** 20} MiB`);
  }
}

function onlyDocument(composer: Composer): RawValue {
  const first = composer.nextDocument();
  const second = composer.nextDocument();
  if (second) {
    const hint = 'remove the "---" between them';
    throw new LoadError('expected one YAML document, and found a second', { position: second.position, hint });
  }
  return first?.value ?? null;
}

function reportDuplicate({ key, keyPosition }: Entry, { warn, duplicateKeys = 'warn' }: ParseOptions): void {
  const message = `${keyPosition.file.secret ? 'a key' : `the key "${key}"`} appears twice in one mapping`;
  if (duplicateKeys === 'error') throw new LoadError(message, { position: keyPosition });
  if (duplicateKeys === 'warn') warn?.(`${message}; the last value is used`, keyPosition);
}

/** As in Ansible, the text is never a template: a password may hold any braces. */
function encryptedText(ciphertext: string, position: Position, options: ParseOptions): RawValue {
  const { vault = new Keyring([]), vaultTexts } = options;
  const open = (): string => {
    const text = vault.decrypt(ciphertext, { name: 'this !vault value', position }).plaintext.toString();
    vaultTexts?.addTagged(text, ciphertext);
    return text;
  };
  let opened: string | undefined;
  return new EncryptedText(() => (opened ??= open()), ciphertext);
}

const DATA_RULES: ComposeRules = {
  isJson: false,
  trusted: false,
  encrypted(_ciphertext, position) {
    throw new LoadError("!vault is read only in the project's own files", { position });
  },
  onDuplicateKey: () => undefined,
};

function dataComposer(text: string): Composer {
  // The text may be a secret or a host's output, so errors do not show it.
  const file = { path: '<text>', text, secret: true };
  requireSize(file.path, text.length);
  return new Composer(file, readEvents(file), DATA_RULES);
}

/** Plain lists and dicts, which do not keep the whole text alive through their positions. */
function toData(raw: RawValue): Value {
  if (raw instanceof TemplateText || raw instanceof EncryptedText) throw new Error('data holds a trusted value');
  if (raw instanceof Map) return new Map(Array.from(raw, ([key, value]) => [key, toData(value)]));
  return Array.isArray(raw) ? Array.from(raw, toData) : raw;
}
