import { StringDecoder } from 'node:string_decoder';
import type { Printer } from '../../report/reporter.js';
import type { Stream } from '../process/conversation.js';

/** What callbacks print, handed on in whole lines. */
export class CallbackOutput {
  private readonly decoders = { stdout: new StringDecoder(), stderr: new StringDecoder() };
  private readonly unfinished = { stdout: '', stderr: '' };

  constructor(private readonly printer: Printer) {}

  write(stream: Stream, bytes: Buffer): void {
    const text = this.decoders[stream].write(bytes);
    const end = text.lastIndexOf('\n') + 1;
    if (end > 0) this.print(stream, this.unfinished[stream] + text.slice(0, end));
    this.unfinished[stream] = (end > 0 ? '' : this.unfinished[stream]) + text.slice(end);
  }

  end(): void {
    for (const stream of ['stdout', 'stderr'] as const) {
      if (this.unfinished[stream] !== '') this.print(stream, `${this.unfinished[stream]}\n`);
    }
  }

  private print(stream: Stream, lines: string): void {
    if (stream === 'stdout') this.printer.out(lines);
    else this.printer.err(lines);
  }
}
