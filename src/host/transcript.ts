const KEPT_BYTES = 4096;

/** The end of what a program has printed, kept to explain why it stopped. */
export class Transcript {
  private kept = '';

  add(bytes: Buffer): void {
    this.kept = (this.kept + bytes.subarray(-KEPT_BYTES).toString()).slice(-KEPT_BYTES);
  }

  clear(): void {
    this.kept = '';
  }

  text(): string {
    return this.kept.replaceAll('\r', '').trim();
  }

  lastLine(): string {
    return this.text().split('\n').at(-1) ?? '';
  }
}
