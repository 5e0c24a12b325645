import { LIMITS } from '../../errors/limits.js';

const LARGEST_IN_CHUNKS = 4 * 1024 * 1024;

/**
 * What a command has printed on one stream. Joining chunks takes twice their memory, so a long output moves into one
 * buffer as large as the limit. The system backs only the part of that which is written.
 */
export class OutputBuffer {
  private readonly chunks: Buffer[] = [];
  private whole: Buffer | undefined;
  private size = 0;

  /** Tells whether the bytes were within the limit. */
  add(bytes: Buffer): boolean {
    if (this.size + bytes.length > LIMITS.outputBytes) return false;
    if (!this.whole && this.size > LARGEST_IN_CHUNKS) {
      this.whole = Buffer.allocUnsafeSlow(LIMITS.outputBytes);
      Buffer.concat(this.chunks.splice(0)).copy(this.whole);
    }
    if (this.whole) bytes.copy(this.whole, this.size);
    else this.chunks.push(bytes);
    this.size += bytes.length;
    return true;
  }

  bytes(): Buffer {
    return this.whole?.subarray(0, this.size) ?? Buffer.concat(this.chunks);
  }
}
