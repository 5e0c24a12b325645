import { randomBytes } from 'node:crypto';

/** Sets the shell's notices apart from output. Commands never see it, so they cannot forge one. */
export class Marker {
  private readonly secret = randomBytes(12).toString('hex');
  readonly bytes = Buffer.from(`\x1e${this.secret}`);
  /** For a format of `printf`. It differs from what it prints, so a trace of the shell holds no marker. */
  readonly format = `\\036${this.secret}`;
}

export interface FrameListener {
  data(bytes: Buffer): void;
  notice(text: string): void;
}

const NEWLINE = 0x0a;
const LONGEST_NOTICE = 256;
const NOTHING = Buffer.alloc(0);

/** Splits one stream into notices, each a marker and a line, and the data around them. */
export class FrameReader {
  /** The end of the last chunk, if a notice may start in it. */
  private held: Buffer = NOTHING;

  constructor(
    private readonly marker: Buffer,
    private readonly listener: FrameListener,
  ) {}

  push(chunk: Buffer): void {
    let rest = this.held.length === 0 ? chunk : Buffer.concat([this.held, chunk]);
    for (let start = rest.indexOf(this.marker); start >= 0; start = rest.indexOf(this.marker)) {
      const from = start + this.marker.length;
      const length = rest.subarray(from, from + LONGEST_NOTICE).indexOf(NEWLINE);
      if (length < 0 && rest.length < from + LONGEST_NOTICE) return this.holdFrom(rest, start);
      const end = length < 0 ? from : from + length + 1;
      this.emit(rest.subarray(0, length < 0 ? from : start));
      if (length >= 0) this.listener.notice(rest.toString('latin1', from, from + length));
      rest = rest.subarray(end);
    }
    this.holdFrom(rest, this.startOfPartialMarker(rest));
  }

  private startOfPartialMarker(bytes: Buffer): number {
    const tail = Math.max(0, bytes.length - this.marker.length + 1);
    // A marker's first byte occurs in it only once.
    const start = tail + bytes.subarray(tail).lastIndexOf(this.marker.readUInt8(0));
    const matches = start >= tail && this.marker.compare(bytes, start, bytes.length, 0, bytes.length - start) === 0;
    return matches ? start : bytes.length;
  }

  private holdFrom(bytes: Buffer, start: number): void {
    this.held = start === bytes.length ? NOTHING : bytes.subarray(start);
    this.emit(bytes.subarray(0, start));
  }

  private emit(bytes: Buffer): void {
    if (bytes.length > 0) this.listener.data(bytes);
  }
}
