import { isUtf8 } from 'node:buffer';
import { readFileSync, statSync } from 'node:fs';
import { resolve } from 'node:path';
import { onFile } from '../disk/file-error.js';
import { displayPath, type SourceFile } from '../errors/position.js';
import { LoadError } from '../errors/user-error.js';
import type { RawValue } from '../values/raw-value.js';
import { sourceFileOf } from '../vault/decrypted.js';
import { isEncrypted } from '../vault/envelope.js';
import type { Keyring } from '../vault/keyring.js';
import { parseYaml, requireSize, type ParseOptions } from './parse.js';

export interface LoaderOptions extends ParseOptions {
  readonly vault: Keyring;
}

/** Reads the user's own files, and opens those that are encrypted. */
export class FileLoader {
  private readonly parsed = new Map<string, { readonly stamp: string; readonly value: RawValue }>();

  constructor(private readonly options: LoaderOptions) {}

  readFile(path: string): Buffer {
    return this.read(path);
  }

  /** A file of bounded size, as text. Bytes that are not UTF-8 become U+FFFD. */
  readSource(path: string): SourceFile & { readonly isUtf8: boolean } {
    requireSize(path, onFile('read', path, () => statSync(path)).size);
    const content = this.read(path);
    return Object.assign(sourceFileOf(resolve(path), content), { isUtf8: isUtf8(content) });
  }

  /** The value of a YAML or JSON file. Callers share it, and must not change it. No error quotes a `secret` one. */
  loadData(path: string, secret = false): RawValue {
    const { ino, size, mtimeMs, ctimeMs } = onFile('read', path, () => statSync(path));
    const stamp = `${ino} ${size} ${mtimeMs} ${ctimeMs} ${secret}`;
    const known = this.parsed.get(path);
    if (known?.stamp === stamp) return known.value;
    const source = this.readSource(path);
    const file = secret && !source.secret ? { ...source, secret } : source;
    if (!file.isUtf8) throw notUtf8(file, file.text.indexOf('\uFFFD'));
    const value = parseYaml(file, this.options);
    this.parsed.set(path, { stamp, value });
    return value;
  }

  /** YAML or JSON that the user gave some other way. Errors call it `name`. */
  parseText(name: string, text: string): RawValue {
    return parseYaml({ path: name, text, secret: true }, this.options);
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
