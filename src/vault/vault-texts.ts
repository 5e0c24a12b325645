import { isUtf8 } from 'node:buffer';

const JINJA = /\{\{.*?\}\}|\{%.*?%\}|\{#.*?#\}/s;
const ASSIGNED = /[=:][ \t]*(?:"([^"]*)"|'([^']*)'|(\S+))/g;

/** The text that came out of a vault in one run, so that output can mask it. It only grows. */
export class VaultTexts {
  // Private at run time too, so that no dump shows them.
  readonly #ciphertexts = new Map<string, string>();
  readonly #pieces = new Set<string>();
  readonly #unreadFiles = new Map<string, Buffer>();

  /** A value in an encrypted YAML file, or what the filter `unvault` gave. */
  addValue(text: string): void {
    for (const literal of text.split(JINJA)) for (const piece of [literal, ...literal.split('\n')]) this.#add(piece);
    this.#add(text);
  }

  /** A `!vault` value, with the vault text that it was written as. */
  addTagged(text: string, ciphertext: string): void {
    this.#ciphertexts.set(text, ciphertext);
    this.addValue(text);
  }

  /** An encrypted file that is not read as YAML: a template, a key, an INI inventory. */
  addFile(path: string, content: Buffer): void {
    if (this.#unreadFiles.get(path)?.equals(content) === false) this.pieces();
    this.#unreadFiles.set(path, content);
  }

  /** A string carries no mark of where it came from, so a `!vault` value is known by its text. */
  ciphertextOf(text: string): string | undefined {
    return this.#ciphertexts.get(text);
  }

  /**
   * All that may show in output: each value and file, each of their lines, the parts between Jinja's tags, and in
   * files what follows `=` or `:`. None is empty or has white space at its ends. Newer ones come last.
   */
  pieces(): ReadonlySet<string> {
    for (const [path, content] of this.#unreadFiles) {
      this.#unreadFiles.delete(path);
      if (!isUtf8(content)) continue;
      const text = content.toString();
      this.addValue(text);
      for (const literal of text.split(JINJA)) {
        for (const [, double, single, bare] of literal.matchAll(ASSIGNED)) this.#add(double ?? single ?? bare ?? '');
      }
    }
    return this.#pieces;
  }

  #add(piece: string): void {
    if (piece.trim() !== '') this.#pieces.add(piece.trim());
  }
}
