import { isUtf8 } from 'node:buffer';
import { readFileSync, statSync } from 'node:fs';
import { resolve } from 'node:path';
import { onFile } from '../disk/file-error.js';
import { displayPath, type SourceFile } from '../errors/position.js';
import { LoadError } from '../errors/user-error.js';
import type { RawValue } from '../values/raw-value.js';
import { isDecrypted, sourceFileOf } from '../vault/decrypted.js';
import { isEncrypted } from '../vault/envelope.js';
import type { Keyring } from '../vault/keyring.js';
import { VaultTexts } from '../vault/vault-texts.js';
import { parseYaml, requireSize, type ParseOptions } from './parse.js';

export interface LoaderOptions extends ParseOptions {
  readonly vault: Keyring;
}

/** Reads the user's own files, and opens those that are encrypted. */
export class FileLoader {
  private readonly parsed = new Map<string, { readonly stamp: string; readonly value: RawValue }>();

  /** A JavaScript string cannot carry a mark, so the user's plain texts are known by their content. */
  readonly #written = new Set<string>();
  private readonly options: LoaderOptions;
  readonly vaultTexts: VaultTexts;

  constructor(options: LoaderOptions) {
    this.vaultTexts = options.vaultTexts ?? new VaultTexts();
    this.options = { ...options, vaultTexts: this.vaultTexts };
  }

  isWrittenByUser(text: string): boolean {
    return this.#written.has(text);
  }

  readFile(path: string): Buffer {
    const content = this.read(path);
    if (isDecrypted(content)) this.vaultTexts.addFile(path, content);
    return content;
  }

  /** A file of bounded size, as text. Bytes that are not UTF-8 become U+FFFD. */
  readSource(path: string): SourceFile & { readonly isUtf8: boolean } {
    return this.source(path, () => this.readFile(path));
  }

  /** Text that the user gave some other way, such as the value of a flag. Errors call it `name`, and quote none of it. */
  givenSource(name: string, text: string): SourceFile {
    return { path: name, text, secret: true, noteWritten: (written) => this.#written.add(written) };
  }

  /** The value of a YAML or JSON file. Callers share it, and must not change it. No error quotes a `secret` one. */
  loadData(path: string, secret = false): RawValue {
    const { ino, size, mtimeMs, ctimeMs } = onFile('read', path, () => statSync(path));
    const stamp = `${ino} ${size} ${mtimeMs} ${ctimeMs} ${secret}`;
    const known = this.parsed.get(path);
    if (known?.stamp === stamp) return known.value;
    const source = this.source(path, () => this.read(path));
    const file = secret && !source.secret ? { ...source, secret } : source;
    if (!file.isUtf8) throw notUtf8(file, file.text.indexOf('\uFFFD'));
    const value = parseYaml(file, this.options);
    this.parsed.set(path, { stamp, value });
    return value;
  }

  /** YAML or JSON that the user gave some other way. Errors call it `name`. */
  parseText(name: string, text: string): RawValue {
    return parseYaml(this.givenSource(name, text), this.options);
  }

  private source(path: string, read: () => Buffer): SourceFile & { readonly isUtf8: boolean } {
    requireSize(path, onFile('read', path, () => statSync(path)).size);
    const content = read();
    const noteWritten = (written: string): unknown => this.#written.add(written);
    return Object.assign(sourceFileOf(resolve(path), content), { isUtf8: isUtf8(content), noteWritten });
  }

  private read(path: string): Buffer {
    const content = onFile('read', path, () => readFileSync(path));
    if (!isEncrypted(content)) return content;
    return this.options.vault.decrypt(content.toString('latin1'), { name: displayPath(path) }).plaintext;
  }
}

export function notUtf8(file: SourceFile, offset: number): LoadError {
  return new LoadError('this is not UTF-8', { position: { file, offset }, hint: 'save the file as UTF-8' });
}
