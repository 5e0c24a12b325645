const KEPT_BYTES = 4096;

/** The end of what a program has printed, kept to explain why it stopped. */
export class Transcript {
  private kept = '';

  add(bytes: Buffer): void {
    this.kept = this.kept.slice(-KEPT_BYTES) + bytes.toString();
  }

  clear(): void {
    this.kept = '';
  }

  /** If the text has been printed, forgets it and all before it. */
  dropThrough(text: string): boolean {
    const start = this.kept.indexOf(text);
    if (start >= 0) this.kept = this.kept.slice(start + text.length);
    return start >= 0;
  }

  /** What follows the last line break. */
  openLine(): string {
    return this.kept.slice(this.kept.lastIndexOf('\n') + 1);
  }

  text(): string {
    return this.kept.slice(-KEPT_BYTES).replaceAll('\r', '').trim();
  }

  lastLine(): string {
    return this.text().split('\n').at(-1) ?? '';
  }
}
